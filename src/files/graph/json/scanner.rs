//! The tokens of JSON neighbour lists. Punctuation and plain strings, which are nearly all of a file, are read
//! here for speed. Escapes and numbers are left to serde_json.

use std::borrow::Cow;

use serde_json::{Deserializer, Value};

use crate::base::limits::NAME_BYTES;
use crate::base::text::tidy;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    CutShort,
    Unexpected,
    /// The graph would refuse it too, but by then its line is not known.
    LongName,
    /// Nobody is waiting for the rest.
    Abandoned,
}

pub struct Scanner<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Scanner { text, offset: 0 }
    }

    /// After a fault, the start of the token to blame.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Items between brackets, with commas between them.
    #[inline]
    pub fn sequence(
        &mut self,
        open: u8,
        close: u8,
        mut item: impl FnMut(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.expect(open)?;
        if self.peek()? != close {
            loop {
                item(self)?;
                if self.peek()? != b',' {
                    break;
                }
                self.offset += 1;
            }
        }
        self.expect(close)
    }

    /// A string and its colon.
    pub fn key(&mut self) -> Result<Cow<'a, str>, Fault> {
        let key = if self.peek()? == b'"' { self.name()? } else { return Err(Fault::Unexpected) };
        self.expect(b':').map(|()| key)
    }

    /// A string or whole number.
    #[inline(always)] // A name that is returned through memory stalls the read that follows.
    pub fn name(&mut self) -> Result<Cow<'a, str>, Fault> {
        if self.peek()? == b'"' {
            let (bytes, start) = (self.text.as_bytes(), self.offset + 1);
            let end = start + plain_length(&bytes[start..]);
            if bytes.get(end) == Some(&b'"') && end - start <= NAME_BYTES.max {
                self.offset = end + 1;
                return Ok(Cow::Borrowed(&self.text[start..end]));
            }
        }
        self.other_name().map(Cow::Owned)
    }

    #[cold]
    fn other_name(&mut self) -> Result<String, Fault> {
        // A nested list or object would be built whole, only to be refused.
        if matches!(self.peek()?, b'[' | b'{') {
            return Err(Fault::Unexpected);
        }
        let mut values = Deserializer::from_str(&self.text[self.offset..]).into_iter();
        let name = match values.next() {
            // Escapes hid their characters when the whole text was tidied.
            Some(Ok(Value::String(name))) => tidy(&name).into_owned(),
            Some(Ok(Value::Number(number))) if !number.is_f64() => number.to_string(),
            Some(Err(error)) if error.is_eof() => return Err(Fault::CutShort),
            _ => return Err(Fault::Unexpected),
        };
        NAME_BYTES.check(name.len()).map_err(|_| Fault::LongName)?;
        self.offset += values.byte_offset();
        Ok(name)
    }

    pub fn end(&mut self) -> Result<(), Fault> {
        if self.peek().is_ok() { Err(Fault::Unexpected) } else { Ok(()) }
    }

    fn expect(&mut self, byte: u8) -> Result<(), Fault> {
        if self.peek()? != byte {
            return Err(Fault::Unexpected);
        }
        self.offset += 1;
        Ok(())
    }

    /// Skips white space, and gives the byte after it.
    #[inline]
    fn peek(&mut self) -> Result<u8, Fault> {
        loop {
            match *self.text.as_bytes().get(self.offset).ok_or(Fault::CutShort)? {
                b' ' | b'\t' | b'\n' | b'\r' => self.offset += 1,
                byte => return Ok(byte),
            }
        }
    }
}

/// How many bytes come before the first quote, backslash or control character.
///
/// Sixteen are tested at once, so that most names end without a branch, which could not be predicted.
#[inline(always)]
fn plain_length(bytes: &[u8]) -> usize {
    let each = |byte: u8| u128::from_le_bytes([byte; 16]);
    // Sets the top bit of the first byte that is below `bound`, and of none before it.
    let below = |chunk: u128, bound: u8| chunk.wrapping_sub(each(bound)) & !chunk & each(0x80);
    let (chunks, tail) = bytes.as_chunks::<16>();
    for (index, &chunk) in chunks.iter().enumerate() {
        let chunk = u128::from_le_bytes(chunk);
        let stops = below(chunk ^ each(b'"'), 1) | below(chunk ^ each(b'\\'), 1) | below(chunk, b' ');
        if stops != 0 {
            return index * 16 + stops.trailing_zeros() as usize / 8;
        }
    }
    chunks.len() * 16 + tail.iter().take_while(|byte| !matches!(byte, b'"' | b'\\' | ..b' ')).count()
}
