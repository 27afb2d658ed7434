//! Tables over the whole address space that are cheap to copy, as each checkpoint does.

use std::sync::Arc;

use kim1_board::{Device, Kim1};

/// What each address decodes to.
pub(super) type Map = Arc<[(Device, u16)]>;

pub(super) fn map_of(kim: &Kim1) -> Map {
    (0..=0xFFFF).map(|address| kim.decode(address)).collect()
}

/// A value for each address. Copies share each page until one of them changes it.
#[derive(Clone, Debug)]
pub(super) struct Pages<T>(Box<[Option<Arc<[T; 256]>>; 256]>);

impl<T: Copy + Default + PartialEq> Pages<T> {
    pub(super) fn new() -> Self {
        Pages(Box::new([const { None }; 256]))
    }

    pub(super) fn get(&self, address: u16) -> T {
        let [page, byte] = address.to_be_bytes().map(usize::from);
        self.0[page].as_ref().map_or(T::default(), |it| it[byte])
    }

    pub(super) fn set(&mut self, address: u16, value: T) {
        if self.get(address) != value {
            let [page, byte] = address.to_be_bytes().map(usize::from);
            let page = self.0[page].get_or_insert_with(|| Arc::new([T::default(); 256]));
            Arc::make_mut(page)[byte] = value;
        }
    }

    pub(super) fn update(&mut self, address: u16, change: impl FnOnce(&mut T)) {
        let mut value = self.get(address);
        change(&mut value);
        self.set(address, value);
    }

    /// By address, leaving out the pages where nothing was ever set.
    pub(super) fn iter(&self) -> impl Iterator<Item = (u16, T)> {
        let firsts = (0..=0xFFFF).step_by(256).zip(self.0.iter());
        let pages = firsts.filter_map(|(first, page)| Some((first..=0xFFFF).zip(**page.as_ref()?)));
        pages.flatten()
    }
}
