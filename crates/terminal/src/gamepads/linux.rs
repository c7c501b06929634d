//! Gamepads through Linux's joystick devices, since gilrs would need udev's headers to build.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::time::{Duration, Instant};

use super::{HeldButtons, LEAN, MOST_PADS, PadInput};

const SCAN_INTERVAL: Duration = Duration::from_secs(2);
/// Sony and Nintendo. Their drivers send 0x133 for the top button, as `BTN_NORTH`, where an Xbox
/// pad's sends it for the left one, as `BTN_X`.
const BY_COMPASS: [&str; 2] = ["054c", "057e"];

#[derive(Default)]
pub struct Gamepads {
    /// Each with its device's number. A pad keeps its place while another is unplugged.
    pads: [Option<(usize, File, Pad)>; MOST_PADS],
    scanned_at: Option<Instant>,
}

impl Gamepads {
    /// What has happened since the last call. It never waits.
    pub fn poll(&mut self) -> Vec<PadInput> {
        if self.scanned_at.is_none_or(|at| at.elapsed() >= SCAN_INTERVAL) {
            self.scanned_at = Some(Instant::now());
            self.scan();
        }
        let mut inputs = Vec::new();
        for (slot, place) in self.pads.iter_mut().zip(0..) {
            let Some((_, file, pad)) = slot else { continue };
            let mut report =
                |button, is_down| inputs.push(PadInput { pad: place, button, is_down });
            let mut event = [0; 8];
            let end = loop {
                match file.read_exact(&mut event) {
                    Ok(()) => pad.read(event, &mut report),
                    Err(error) => break error.kind(),
                }
            };
            if end != ErrorKind::WouldBlock {
                pad.held.release_all(&mut report);
                *slot = None;
            }
        }
        inputs
    }

    fn scan(&mut self) {
        for number in 0..2 * MOST_PADS {
            if !self.pads.iter().flatten().any(|(open, ..)| *open == number)
                && let Some(free) = self.pads.iter_mut().find(|slot| slot.is_none())
            {
                *free = open(number).map(|(file, pad)| (number, file, pad));
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn open(_: usize) -> Option<(File, Pad)> {
    None
}

#[cfg(target_os = "linux")]
fn open(number: usize) -> Option<(File, Pad)> {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::OpenOptionsExt;

    let path = format!("/dev/input/js{number}");
    let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path).ok()?;
    let (mut axes, mut buttons) = ([0_u8; 64], [0_u16; 512]);
    // SAFETY: these are JSIOCGAXMAP and JSIOCGBTNMAP, and each request holds its array's size.
    let is_mapped = unsafe {
        let device = file.as_raw_fd();
        libc::ioctl(device, libc::_IOR::<[u8; 64]>(b'j'.into(), 0x32), axes.as_mut_ptr()) >= 0
            && libc::ioctl(
                device,
                libc::_IOR::<[u16; 512]>(b'j'.into(), 0x34),
                buttons.as_mut_ptr(),
            ) >= 0
    };
    // Tilt sensors and some mice are joysticks too, but have no button to jump with.
    let is_pad = is_mapped && buttons.iter().any(|code| button_name(*code) == Some("pad_a"));
    let vendor = std::fs::read_to_string(format!("/sys/class/input/js{number}/device/id/vendor"));
    is_pad.then(|| (file, Pad::new(&vendor.unwrap_or_default(), &axes, &buttons)))
}

struct Pad {
    /// The kernel's code for each of the device's axes and buttons.
    axes: Vec<u8>,
    buttons: Vec<u16>,
    /// A control is known by its events' kind and number.
    held: HeldButtons<[u8; 2]>,
}

impl Pad {
    fn new(vendor: &str, axes: &[u8], buttons: &[u16]) -> Self {
        let is_by_compass = BY_COMPASS.contains(&vendor.trim());
        let as_on_xbox = |code: &u16| match code {
            0x133 if is_by_compass => 0x134,
            0x134 if is_by_compass => 0x133,
            _ => *code,
        };
        let buttons = buttons.iter().map(as_on_xbox).collect();
        Self { axes: axes.to_vec(), buttons, held: HeldButtons::new() }
    }

    /// `event` is a `js_event`: a time, a value, a kind and a number.
    fn read(&mut self, event: [u8; 8], report: &mut impl FnMut(&'static str, bool)) {
        let [.., low, high, kind, number] = event;
        let (value, place) = (i16::from_ne_bytes([low, high]), usize::from(number));
        let now = match kind {
            1 => self.buttons.get(place).filter(|_| value != 0).and_then(|code| button_name(*code)),
            2 => self.axes.get(place).and_then(|code| axis_name(*code, value)),
            // The state at opening, which is nobody's press.
            _ => return,
        };
        self.held.set([kind, number], now, report);
    }
}

/// The codes are those of <linux/input-event-codes.h>.
fn button_name(code: u16) -> Option<&'static str> {
    Some(match code {
        0x130 | 0x122 => "pad_a",
        0x131 | 0x121 => "pad_b",
        0x133 | 0x123 => "pad_x",
        0x134 | 0x120 => "pad_y",
        0x136 | 0x124 => "pad_lb",
        0x137 | 0x125 => "pad_rb",
        0x138 => "pad_lt",
        0x139 => "pad_rt",
        0x13A | 0x128 => "pad_select",
        0x13B | 0x129 => "pad_start",
        0x220 => "pad_up",
        0x221 => "pad_down",
        0x222 => "pad_left",
        0x223 => "pad_right",
        _ => return None,
    })
}

fn axis_name(code: u8, value: i16) -> Option<&'static str> {
    let (is_low, is_high) = (value < -LEAN, value > LEAN);
    Some(match code {
        0x00 | 0x10 if is_low => "pad_left",
        0x00 | 0x10 if is_high => "pad_right",
        0x01 | 0x11 if is_low => "pad_up",
        0x01 | 0x11 if is_high => "pad_down",
        0x02 if is_high => "pad_lt",
        0x05 if is_high => "pad_rt",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::Pad;

    #[test]
    fn the_left_button_is_x_on_every_make_of_pad() {
        for (vendor, left, top) in [("045e\n", 0x133, 0x134), ("054c\n", 0x134, 0x133)] {
            let (mut pad, mut seen) = (Pad::new(vendor, &[], &[left, top]), Vec::new());
            for number in 0..2 {
                pad.read([0, 0, 0, 0, 1, 1, 1, number], &mut |button, _| seen.push(button));
            }
            assert_eq!(seen, ["pad_x", "pad_y"], "{vendor}");
        }
    }

    #[test]
    fn buttons_and_leaning_sticks_go_down_and_up_once() {
        let mut pad = Pad::new("", &[0x00, 0x11], &[0x130]);
        let mut seen = Vec::new();
        let events: [(i16, u8, u8); 9] = [
            (1, 0x81, 0),
            (900, 2, 0),
            (20_000, 2, 0),
            (30_000, 2, 0),
            (1, 1, 0),
            (-20_000, 2, 0),
            (0, 1, 0),
            (-32_767, 2, 1),
            (1, 1, 200),
        ];
        for (value, kind, number) in events {
            let [low, high] = value.to_ne_bytes();
            pad.read([0, 0, 0, 0, low, high, kind, number], &mut |button, is_down| {
                seen.push(format!("{}{button}", if is_down { '+' } else { '-' }));
            });
        }
        assert_eq!(seen.join(" "), "+pad_right +pad_a -pad_right +pad_left -pad_a +pad_up");
    }
}
