//! Sound on macOS and Windows, whose libraries need no headers.

use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::MixerHandle;

pub(super) fn play(feed: MixerHandle) -> Option<()> {
    let device = cpal::default_host().default_output_device()?;
    let config: cpal::StreamConfig = device.default_output_config().ok()?.into();
    let channels = usize::from(config.channels).max(1);
    feed.with(|mixer| mixer.set_sample_rate(config.sample_rate))?;
    let source = feed.clone();
    let mut mono = Vec::new();
    let fill = move |output: &mut [f32], _: &cpal::OutputCallbackInfo| {
        mono.clear();
        mono.resize(output.len() / channels, 0.0);
        source.with(|mixer| mixer.fill(&mut mono));
        for (frame, sample) in output.chunks_mut(channels).zip(&mono) {
            frame.fill(*sample);
        }
    };
    let stream = device.build_output_stream(config, fill, |_| {}, None).ok()?;
    stream.play().ok()?;
    loop {
        feed.with(|_| ())?;
        std::thread::sleep(Duration::from_millis(100));
    }
}
