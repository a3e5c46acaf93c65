//! The minimum spanning forest of a graph that is divided by vertex, by the protocol of Gallager,
//! Humblet and Spira.
//!
//! An [`Ownership`] gives each [`Shard`] a range of the vertices, and a shard knows only those and
//! their edges. It handles messages between its own vertices at once; the caller carries the
//! others as [`Mail`], until there is none. Shards and mail can be serialised, to cross machines.
//!
//! ```
//! use ostov::ghs::{Ownership, Shard};
//!
//! let ownership = Ownership::new(vec![2]); // vertices below 2, and the rest
//! let hands = ownership.deal([(0, 1, 1.0), (1, 2, 5.0), (2, 3, 2.0), (3, 0, 4.0)])?;
//! let (mut shards, mut post) = (Vec::new(), std::collections::VecDeque::new());
//! for (number, edges) in hands.into_iter().enumerate() {
//!     let (shard, mail) = Shard::start(&ownership, number, edges)?;
//!     shards.push(shard);
//!     post.extend(mail);
//! }
//! while let Some(mail) = post.pop_front() {
//!     post.extend(shards[mail.addressee()].receive([&mail])?);
//! }
//!
//! let weights = |shard: &Shard| Vec::from_iter(shard.forest().unwrap().iter().map(|e| e.weight));
//! assert_eq!(shards.iter().map(weights).collect::<Vec<_>>(), [vec![1.0, 4.0], vec![2.0]]);
//! # Ok::<(), ostov::Error>(())
//! ```

mod links;
mod ownership;
mod paged;
mod protocol;
mod shard;

pub use self::ownership::Ownership;
pub use self::shard::{Mail, Shard};

#[cfg(test)]
mod tests;
