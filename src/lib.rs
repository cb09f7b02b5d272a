//! A Monte Carlo balance simulator for game economies.
#![allow(dead_code, unused_imports)]
mod sample;
mod stats;
