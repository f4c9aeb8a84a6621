//! What the tests add to the listings of the guide.

#![no_std]

pub mod scripted;
pub mod uart;
