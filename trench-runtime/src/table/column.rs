//! The entities of one class, side by side in memory. With a box each, deliveries to many entities
//! spend most of their time waiting for the cache.

use super::{Object, WRONG_TYPE, cast_mut};

pub(crate) trait Column: Send + Sync {
    /// Gives the value's row.
    fn insert(&mut self, value: Box<Object>) -> u32;

    fn remove(&mut self, row: u32) -> Option<Box<Object>>;

    fn get(&self, row: u32) -> Option<&Object>;

    fn get_mut(&mut self, row: u32) -> Option<&mut Object>;

    fn swap(&mut self, row: u32, other: &mut Object);
}

struct Rows<T> {
    values: Vec<Option<T>>,
    free: Vec<u32>,
}

pub(super) fn column<T: Send + Sync + 'static>() -> Box<dyn Column> {
    Box::new(Rows::<T> { values: Vec::new(), free: Vec::new() })
}

impl<T: Send + Sync + 'static> Column for Rows<T> {
    fn insert(&mut self, value: Box<Object>) -> u32 {
        let row = self.free.pop().unwrap_or_else(|| {
            self.values.push(None);
            self.values.len() as u32 - 1
        });
        self.values[row as usize] = Some(*value.downcast().expect(WRONG_TYPE));
        row
    }

    fn remove(&mut self, row: u32) -> Option<Box<Object>> {
        let value = self.values.get_mut(row as usize)?.take()?;
        self.free.push(row);
        Some(Box::new(value))
    }

    fn get(&self, row: u32) -> Option<&Object> {
        Some(self.values.get(row as usize)?.as_ref()?)
    }

    fn get_mut(&mut self, row: u32) -> Option<&mut Object> {
        Some(self.values.get_mut(row as usize)?.as_mut()?)
    }

    fn swap(&mut self, row: u32, other: &mut Object) {
        if let Some(Some(value)) = self.values.get_mut(row as usize) {
            std::mem::swap(value, cast_mut(other));
        }
    }
}
