//! Tells what a file is from its first bytes, since its name may be wrong.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Wav,
    Ogg,
    Mp3,
    Flac,
}

impl Kind {
    /// `None` if it is no kind of sound file, and an error if it is a kind that is not read.
    pub(crate) fn of(file: &[u8]) -> Result<Option<Self>, String> {
        let tags = crate::tags::between(file).start;
        let is_at = |at: usize, mark: &[u8]| file.get(at..at + mark.len()) == Some(mark);
        let other = match file[tags..] {
            [b'R', b'I', b'F', b'F', ..] if tags == 0 => return Ok(Some(Self::Wav)),
            [b'O', b'g', b'g', b'S', ..] => return Ok(Some(Self::Ogg)),
            [b'f', b'L', b'a', b'C', ..] => return Ok(Some(Self::Flac)),
            [0xFF, 0xFB | 0xFA | 0xF3 | 0xF2 | 0xE3 | 0xE2, ..] => return Ok(Some(Self::Mp3)),
            [0xFF, 0xFD | 0xFC | 0xF5 | 0xF4, ..] => "MP2",
            [0xFF, 0xF1 | 0xF0 | 0xF9, ..] => "AAC",
            [b'M', b'T', b'h', b'd', ..] => "MIDI",
            [b'F', b'O', b'R', b'M', 0, ..] => "AIFF",
            [b'c', b'a', b'f', b'f', 0, ..] => "CAF",
            [b'R', b'F', b'6', b'4', ..] => "RF64",
            [0, _, _, _, b'f', b't', b'y', b'p', ..] => "M4A or MP4",
            [0x1A, 0x45, 0xDF, 0xA3, ..] => "WebM",
            [0x30, 0x26, 0xB2, 0x75, ..] => "WMA",
            _ if tags > 0 => return Ok(Some(Self::Mp3)),
            _ if is_at(0, b"Extended Module:")
                || is_at(0, b"IMPM")
                || is_at(44, b"SCRM")
                || is_at(1080, b"M.K.") =>
            {
                "a tracker's module"
            }
            _ => return Ok(None),
        };
        Err(not_read(other))
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Wav => "WAV",
            Self::Ogg => "Ogg",
            Self::Mp3 => "MP3",
            Self::Flac => "FLAC",
        }
    }
}

pub(crate) fn not_read(format: &str) -> String {
    format!("this is {format}, which is not read; save it as Ogg Vorbis, MP3, FLAC or WAV")
}
