//! Puts the nodes of a graph without circles into columns, so that its links run from left to right and seldom cross.
//! Heights are in pixels.

/// Between two nodes of a column.
pub const GAP: f64 = 8.0;
const SWEEPS: usize = 12;

#[derive(Clone, Copy)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    /// The height that it takes at its start and at its finish.
    pub ports: [f64; 2],
}

#[derive(Clone, Copy, Default)]
pub struct Place {
    pub column: usize,
    pub middle: f64,
    pub height: f64,
}

pub struct Layout {
    /// The given nodes, and then a place in each column that a link passes through.
    pub places: Vec<Place>,
    /// For each link and each gap between columns that it spans: the heights at which it enters and leaves.
    pub routes: Vec<Vec<[f64; 2]>>,
    pub columns: usize,
    pub height: f64,
}

/// `heights` are the least that the nodes need. Those that nothing tells apart stay in their order.
pub fn lay_out(heights: &[f64], links: &[Link]) -> Layout {
    let places = columns(heights.len(), links).into_iter().zip(heights);
    let places = places.map(|(column, &height)| Place { column, middle: 0.0, height }).collect();
    let mut grid = Grid { places, hops: Vec::new(), columns: Vec::new() };
    let routes: Vec<_> = links.iter().map(|&link| grid.add_hops(link)).collect();
    grid.stack();
    grid.untangle();
    let ports = grid.ports();
    Layout {
        routes: routes.into_iter().map(|hops| ports[hops].to_vec()).collect(),
        columns: grid.columns.len(),
        height: grid.places.iter().map(|it| it.middle + it.height / 2.0).fold(0.0, f64::max),
        places: grid.places,
    }
}

/// Each node follows all that lead to it. One that nothing leads to stands just before the first that it leads to.
fn columns(nodes: usize, links: &[Link]) -> Vec<usize> {
    let mut columns = vec![0; nodes];
    while let Some(link) = links.iter().find(|link| columns[link.to] <= columns[link.from]) {
        columns[link.to] = columns[link.from] + 1;
    }
    let latest = |node| links.iter().filter(|link| link.from == node).map(|link| columns[link.to] - 1).min();
    (0..nodes).map(|node| if columns[node] == 0 { latest(node).unwrap_or(0) } else { columns[node] }).collect()
}

#[derive(Clone)]
struct Grid {
    places: Vec<Place>,
    /// Links between neighbouring columns.
    hops: Vec<Link>,
    /// The nodes of each, from the top.
    columns: Vec<Vec<usize>>,
}

impl Link {
    fn ends(self) -> [usize; 2] {
        [self.from, self.to]
    }
}

impl Grid {
    fn add_hops(&mut self, link: Link) -> std::ops::Range<usize> {
        let (first, mut from) = (self.hops.len(), link.from);
        for column in self.places[link.from].column + 1..self.places[link.to].column {
            self.hops.push(Link { from, to: self.places.len(), ..link });
            from = self.places.len();
            self.places.push(Place { column, ..Place::default() });
        }
        self.hops.push(Link { from, ..link });
        first..self.hops.len()
    }

    /// The hops that have this node at their start, which is end 0, or at their finish.
    fn hops_at(&self, node: usize, end: usize) -> impl Iterator<Item = usize> {
        (0..self.hops.len()).filter(move |&hop| self.hops[hop].ends()[end] == node)
    }

    fn height_of_ports(&self, node: usize, end: usize) -> f64 {
        self.hops_at(node, end).map(|hop| self.hops[hop].ports[end]).sum()
    }

    fn stack(&mut self) {
        self.columns = vec![Vec::new(); self.places.iter().map(|it| it.column + 1).max().unwrap_or(0)];
        for node in 0..self.places.len() {
            let ports = self.height_of_ports(node, 0).max(self.height_of_ports(node, 1));
            self.places[node].height = self.places[node].height.max(ports);
            self.columns[self.places[node].column].push(node);
        }
        (0..self.columns.len()).for_each(|column| self.pack(column));
    }

    /// Sweeps to and fro, moving each node to the middle of its neighbours, and keeps the order with the fewest crossings.
    fn untangle(&mut self) {
        let (count, mut best) = (self.columns.len(), self.clone());
        for sweep in 0..SWEEPS {
            for step in 1..count {
                let (column, end) = if sweep % 2 == 0 { (step, 1) } else { (count - 1 - step, 0) };
                self.draw_together(column, &[end]);
                self.columns[column].sort_by_key(|&node| self.places[node].middle.round() as i64);
                self.pack(column);
            }
            if self.crossings() <= best.crossings() {
                best = self.clone();
            }
        }
        *self = best;
        for column in (0..count).cycle().take(SWEEPS * count) {
            self.draw_together(column, &[0, 1]);
            self.pack(column);
        }
        let top = self.places.iter().map(|it| it.middle - it.height / 2.0).fold(f64::MAX, f64::min);
        self.places.iter_mut().for_each(|place| place.middle -= top);
    }

    /// A node with no hop at these ends follows all that it has.
    fn draw_together(&mut self, column: usize, ends: &[usize]) {
        for node in self.columns[column].clone() {
            let mean = |ends: &[usize]| {
                let of_end = |&end| self.hops_at(node, end).map(|hop| self.hops[hop]).zip(std::iter::repeat(end));
                let pull = |(hop, end): (Link, usize)| (hop.ports[end], self.places[hop.ends()[1 - end]].middle);
                let pulls: Vec<(f64, f64)> = ends.iter().flat_map(of_end).map(pull).collect();
                let weight: f64 = pulls.iter().map(|(port, _)| port).sum();
                (weight > 0.0).then(|| pulls.iter().map(|(port, middle)| port * middle).sum::<f64>() / weight)
            };
            self.places[node].middle = mean(ends).or_else(|| mean(&[0, 1])).unwrap_or(0.0);
        }
    }

    /// Moves the nodes as little as it takes for them not to overlap. Those that would are moved as one run.
    fn pack(&mut self, column: usize) {
        // Each run has its shift, its height and its number of nodes.
        let (mut offsets, mut runs, mut taken) = (Vec::new(), Vec::<(f64, f64, usize)>::new(), 0.0);
        for &node in &self.columns[column] {
            let Place { middle, height, .. } = self.places[node];
            offsets.push(taken + height / 2.0);
            let mut run = (middle - taken - height / 2.0, height + GAP, 1);
            while let Some(above) = runs.pop_if(|above| above.0 > run.0) {
                run = ((run.0 * run.1 + above.0 * above.1) / (run.1 + above.1), run.1 + above.1, run.2 + above.2);
            }
            runs.push(run);
            taken += height + GAP;
        }
        let shifts = runs.into_iter().flat_map(|(shift, _, count)| std::iter::repeat_n(shift, count));
        for ((&node, offset), shift) in self.columns[column].iter().zip(offsets).zip(shifts) {
            self.places[node].middle = offset + shift;
        }
    }

    fn crossings(&self) -> usize {
        let ends: Vec<[Place; 2]> = self.hops.iter().map(|hop| hop.ends().map(|node| self.places[node])).collect();
        let cross = |a: &[Place; 2], b: &[Place; 2]| {
            a[0].column == b[0].column && a[0].middle < b[0].middle && a[1].middle > b[1].middle
        };
        ends.iter().map(|a| ends.iter().filter(|b| cross(a, b)).count()).sum()
    }

    /// For each hop, the height of both ends. A node's hops are in the order of where they lead.
    fn ports(&self) -> Vec<[f64; 2]> {
        let mut ports = vec![[0.0; 2]; self.hops.len()];
        for (node, end) in (0..self.places.len()).flat_map(|node| [(node, 0), (node, 1)]) {
            let far = |hop: usize| self.places[self.hops[hop].ends()[1 - end]].middle;
            let mut hops: Vec<usize> = self.hops_at(node, end).collect();
            hops.sort_by(|&a, &b| far(a).total_cmp(&far(b)));
            let mut top = self.places[node].middle - self.height_of_ports(node, end) / 2.0;
            for hop in hops {
                ports[hop][end] = top + self.hops[hop].ports[end] / 2.0;
                top += self.hops[hop].ports[end];
            }
        }
        ports
    }
}
