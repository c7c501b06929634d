//! Stretches of a row, kept as sorted lists.

/// Its left and right ends.
pub(super) type Span = [f64; 2];

pub(super) fn merge(spans: &mut Vec<Span>) {
    spans.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    spans.dedup_by(|next, kept| {
        let joins = next[0] <= kept[1];
        if joins {
            kept[1] = kept[1].max(next[1]);
        }
        joins
    });
}

/// The parts of sorted spans that lie within `[left, right]`.
pub(super) fn within(spans: &[Span], [left, right]: Span) -> impl Iterator<Item = Span> {
    let first = spans.partition_point(|span| span[1] < left);
    let near = spans[first..].iter().take_while(move |span| span[0] <= right);
    near.map(move |span| [span[0].max(left), span[1].min(right)])
}

/// What is left of `whole` without the insides of some spans.
pub(super) fn without(whole: Span, mut cuts: Vec<Span>) -> Vec<Span> {
    cuts.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    let (mut left, mut rest) = (whole[0], Vec::new());
    for cut in cuts.into_iter().chain([[whole[1], f64::INFINITY]]) {
        if left <= cut[0].min(whole[1]) {
            rest.push([left, cut[0].min(whole[1])]);
        }
        left = left.max(cut[1]);
    }
    rest
}
