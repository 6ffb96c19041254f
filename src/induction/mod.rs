//! Checking what students claim: a formula for the count, or a recursion of their own.

pub mod expression;
pub mod guess;
pub mod normal_form;
pub mod number;
pub mod recursion;
