//! A Monte Carlo balance simulator for game economies.
#![allow(dead_code, unused_imports)]
mod batch;
mod metrics;
mod model;
mod play;
mod sample;
mod stats;
mod words;
