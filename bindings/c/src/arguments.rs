//! Checks of what a caller passes, and ways to hand results back.

use std::ffi::{CStr, c_char};
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::str::FromStr;

use wuzi::{Point, Size};

use crate::status::{Fallible, WuziStatus};

/// A column and a row, from 0 at the top left.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WuziPoint {
    x: i32,
    y: i32,
}

impl WuziPoint {
    pub(crate) const NONE: Self = Self { x: -1, y: -1 };
}

impl From<Point> for WuziPoint {
    fn from(point: Point) -> Self {
        Self { x: point.x.into(), y: point.y.into() }
    }
}

pub fn given<T>(pointer: Option<T>, name: &str) -> Fallible<T> {
    pointer.ok_or_else(|| WuziStatus::NullArgument.because(format!("`{name}` is null")))
}

pub fn point_on(size: Size, x: i32, y: i32) -> Fallible<Point> {
    let point = x.try_into().ok().zip(y.try_into().ok()).map(|(x, y)| Point::new(x, y));
    point
        .filter(|&point| size.contains(point))
        .ok_or_else(|| WuziStatus::BadArgument.because(format!("{x},{y} is off the {size} board")))
}

/// `value`, if it is within `least..=most`.
pub fn within(value: i32, least: usize, most: usize, name: &str) -> Fallible<usize> {
    usize::try_from(value).ok().filter(|value| (least..=most).contains(value)).ok_or_else(|| {
        WuziStatus::BadArgument.because(format!("`{name}` needs {least} to {most}, not {value}"))
    })
}

/// # Safety
/// `text` is null, or ends in a NUL.
pub unsafe fn string(text: *const c_char, name: &str) -> Fallible<String> {
    given((!text.is_null()).then_some(()), name)?;
    // SAFETY: it is not null, and the caller promises the rest.
    Ok(unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
}

/// What `name` names, or `None` if it is null.
///
/// # Safety
/// `name` is null, or ends in a NUL.
pub unsafe fn optional<T: FromStr<Err: Display>>(name: *const c_char) -> Fallible<Option<T>> {
    // SAFETY: as the caller promises.
    let parsed = unsafe { string(name, "name") }.ok().map(|name| name.parse());
    parsed.transpose().map_err(|error| WuziStatus::BadArgument.because(error))
}

/// The one of an enum's `values`, which are in order, that has this number.
pub fn numbered<T: Copy>(values: &[T], number: i32, name: &str) -> Fallible<T> {
    Ok(values[within(number, 0, values.len() - 1, name)?])
}

pub fn hand_over<T>(value: T, out: Option<&mut MaybeUninit<Box<T>>>) -> Fallible {
    given(out, "out")?.write(Box::new(value));
    Ok(())
}

/// # Safety
/// `buffer` is null, or has room for `capacity` items.
pub unsafe fn fill<T: Copy>(
    items: &[T],
    buffer: *mut T,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Fallible {
    given(count, "count")?.write(items.len());
    given((capacity == 0 || !buffer.is_null()).then_some(()), "buffer")?;
    if items.len() > capacity {
        let cause = format!("the buffer holds {capacity}, and needs {}", items.len());
        return Err(WuziStatus::BufferTooSmall.because(cause));
    }
    // SAFETY: the items fit, and a copy of none may go to any pointer.
    unsafe { buffer.copy_from_nonoverlapping(items.as_ptr(), items.len()) };
    Ok(())
}

/// As [`fill`], for text that gets a final NUL.
///
/// # Safety
/// `buffer` is null, or has room for `capacity` bytes.
pub unsafe fn fill_text(
    text: String,
    buffer: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Fallible {
    // SAFETY: as the caller promises.
    unsafe { fill((text + "\0").as_bytes(), buffer.cast(), capacity, count) }
}

pub fn c_points(points: &[Point]) -> Vec<WuziPoint> {
    points.iter().map(|&point| point.into()).collect()
}
