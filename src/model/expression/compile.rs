//! Turns trees into closures. Each operator gets a closure of its own for each kind of operand, so that reading a
//! constant or a slot costs no call.

use std::sync::Arc;

use super::frame::Code;
use super::tree::parts_of;
use super::{
    Aggregate, Arithmetic, Comparison, Condition, Die, Frame, Function, Gather, Number, Term, Undefined, as_count,
    round_down,
};
use crate::model::{AggregateId, Slot, StreamId, limits};
use crate::sample::{below, fraction};

/// A longer sum is a loop, so that its length does not become depth on the stack.
const LONGEST_NESTED_CHAIN: usize = 8;

enum Operand {
    Constant(f64),
    Slot(Slot),
    Code(Code<f64>),
}

/// Repeats `$body` for each kind of operand, with `$read` as a closure that gives its value.
macro_rules! reading {
    ($operand:expr, $read:ident => $body:expr) => {
        match $operand {
            Operand::Constant(value) => {
                let $read = move |_: &Frame| value;
                $body
            }
            Operand::Slot(slot) => {
                let $read = move |frame: &Frame| frame.slots[slot];
                $body
            }
            Operand::Code($read) => $body,
        }
    };
}

/// Repeats `$body` for each variant, with `$known` as a constant, so that the choice is made only once.
macro_rules! knowing {
    ($value:expr, $kind:ident::{$($variant:ident),*}, $known:ident => $body:expr) => {
        match $value {
            $($kind::$variant => {
                const $known: $kind = $kind::$variant;
                $body
            })*
        }
    };
}

fn code<T>(closure: impl Fn(&Frame) -> T + Send + Sync + 'static) -> Code<T> {
    Box::new(closure)
}

pub fn number(tree: &Number) -> Code<f64> {
    match operand(tree) {
        Operand::Constant(value) => code(move |_| value),
        Operand::Slot(slot) => code(move |frame| frame.slots[slot]),
        Operand::Code(code) => code,
    }
}

/// Such as `a + b * 2 - c`, as each slot with its factor.
fn scaled_terms(tree: &Number) -> Option<Vec<(Slot, f64)>> {
    let scaled = |term: &Number| match term {
        Number::Slot(slot) => Some((*slot, 1.0)),
        Number::Chain(first, rest) => match (&**first, &rest[..]) {
            (Number::Slot(slot), [(Arithmetic::Multiply, Number::Constant(factor))])
            | (Number::Constant(factor), [(Arithmetic::Multiply, Number::Slot(slot))]) => Some((*slot, *factor)),
            _ => None,
        },
        _ => None,
    };
    let signed = |(step, term): &(Arithmetic, Number)| match step {
        Arithmetic::Add => scaled(term),
        Arithmetic::Subtract => scaled(term).map(|(slot, factor)| (slot, -factor)),
        _ => None,
    };
    let Number::Chain(first, rest) = tree else { return None };
    [scaled(first)].into_iter().chain(rest.iter().map(signed)).collect()
}

fn sum_of<const N: usize>(terms: [(Slot, f64); N]) -> Code<f64> {
    code(move |frame| {
        let sum = terms.iter().fold(0.0, |sum, &(slot, factor)| sum + frame.slots[slot] * factor);
        frame.or_zero(if sum.is_finite() { Ok(sum) } else { Err(Undefined::Overflow) })
    })
}

fn operand(tree: &Number) -> Operand {
    match scaled_terms(tree).as_deref() {
        Some(&[a, b, c]) => return Operand::Code(sum_of([a, b, c])),
        Some(&[a, b, c, d]) => return Operand::Code(sum_of([a, b, c, d])),
        _ => {}
    }
    Operand::Code(match tree {
        Number::Constant(value) => return Operand::Constant(*value),
        Number::Slot(slot) => return Operand::Slot(*slot),
        Number::Chain(first, rest) if rest.len() <= LONGEST_NESTED_CHAIN => {
            return rest.iter().fold(operand(first), |left, (step, right)| arithmetic(left, *step, operand(right)));
        }
        Number::Chain(first, rest) => {
            let (first, rest): (_, Vec<_>) =
                (number(first), rest.iter().map(|(step, term)| (*step, number(term))).collect());
            code(move |frame| {
                rest.iter().fold(first(frame), |left, (step, term)| frame.or_zero(step.apply(left, term(frame))))
            })
        }
        Number::Apply(function, inner) => apply(*function, operand(inner)),
        Number::If(test, sides) => either(condition(test), sides.each_ref().map(operand)),
        Number::Item(list, place) => {
            let (list, place) = (list.clone(), number(place));
            code(move |frame| list.at(place(frame)))
        }
        Number::Over(aggregate) => {
            let aggregate = aggregate.clone();
            code(move |frame| aggregate.work_out(frame))
        }
        Number::Draw(die, stream, sides) => draw(*die, *stream, sides),
        Number::Named(rule) => {
            let rule = rule.clone();
            code(move |frame| (rule.code)(frame))
        }
    })
}

fn arithmetic(left: Operand, step: Arithmetic, right: Operand) -> Operand {
    Operand::Code(knowing!(step, Arithmetic::{Add, Subtract, Multiply, Divide, Min, Max, Mod, Power, Round}, STEP => {
        reading!(left, left => reading!(right, right => code(move |frame| frame.or_zero(STEP.apply(left(frame), right(frame))))))
    }))
}

fn apply(function: Function, inner: Operand) -> Code<f64> {
    knowing!(function, Function::{Floor, Ceil, Round, Abs, Sqrt, Ln, Exp}, FUNCTION => {
        reading!(inner, inner => code(move |frame| frame.or_zero(FUNCTION.apply(inner(frame)))))
    })
}

fn either(test: Code<bool>, [then, otherwise]: [Operand; 2]) -> Code<f64> {
    reading!(then, then => reading!(otherwise, otherwise => {
        code(move |frame| if test(frame) { then(frame) } else { otherwise(frame) })
    }))
}

fn draw(die: Die, stream: StreamId, sides: &[Number; 2]) -> Code<f64> {
    if let [Number::Constant(first), Number::Constant(second)] = *sides
        && let (Ok(low), Ok(high)) = (die.draw(first, second, 0), die.draw(first, second, u64::MAX))
    {
        match die {
            Die::Roll if high - low < limits::QUANTITY as f64 && high == round_down(second) => {
                let count = as_count(high - low) + 1;
                return code(move |frame| low + below(count, frame.dice.bits(stream)) as i64 as f64);
            }
            Die::Uniform => return code(move |frame| first + fraction(frame.dice.bits(stream)) * (second - first)),
            _ => {}
        }
    }
    let [first, second] = sides.each_ref().map(operand);

    knowing!(die, Die::{Roll, Uniform, Normal, Lognormal, Beta, Exponential}, KIND => {
        reading!(first, first => reading!(second, second => {
            code(move |frame| frame.or_zero(KIND.draw(first(frame), second(frame), frame.dice.bits(stream))))
        }))
    })
}

pub fn condition(tree: &Condition) -> Code<bool> {
    let each = |parts: &[Condition]| parts.iter().map(condition).collect::<Vec<_>>();
    match *tree {
        Condition::Constant(truth) => code(move |_| truth),
        Condition::Flag(slot) => code(move |frame| frame.slots[slot] != 0.0),
        Condition::Compare(comparison, ref sides) => compare(comparison, sides.each_ref().map(operand)),
        Condition::Not(ref inner) => {
            let inner = condition(inner);
            code(move |frame| !inner(frame))
        }
        Condition::All(ref parts) => {
            let parts = each(parts);
            code(move |frame| parts.iter().all(|part| part(frame)))
        }
        Condition::Any(ref parts) => {
            let parts = each(parts);
            code(move |frame| parts.iter().any(|part| part(frame)))
        }
        Condition::Chance(stream, coin, ref share) => {
            let share = number(share);
            code(move |frame| frame.dice.toss(coin, share(frame), frame.dice.bits(stream)))
        }
        Condition::Named(ref rule) => {
            let rule = rule.clone();
            code(move |frame| (rule.code)(frame))
        }
    }
}

fn compare(comparison: Comparison, [left, right]: [Operand; 2]) -> Code<bool> {
    knowing!(comparison, Comparison::{Less, AtMost, Equal}, TEST => {
        reading!(left, left => reading!(right, right => code(move |frame| TEST.holds(left(frame), right(frame)))))
    })
}

impl Aggregate {
    pub fn new(id: AggregateId, gather: Gather, takes: Number, terms: Vec<Term>) -> Arc<Self> {
        let code = |Term { condition, value }: &Term| {
            number(&Number::either(condition.clone(), value.clone(), Number::Constant(gather.left_out())))
        };
        let parts = parts_of(|visit| {
            takes.visit_parts(visit);
            terms.iter().for_each(|term| term.visit_parts(visit));
        });
        let (takes_code, term_code) = (number(&takes), terms.iter().map(code).collect());
        Arc::new(Self { id, gather, takes, terms, parts, takes_code, term_code })
    }
}
