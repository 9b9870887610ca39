//! A document with made-up figures that uses every kind of block.

use cardinal_report::{
    Bars, Block, Cell, Chart, Diagram, Document, Filmstrip, Frame, Funnel, Net, Nets, Player,
    Table, Trace,
};

/// Puts `name` in every place that takes text.
pub fn every_block(name: &str) -> Document {
    let mut document = Document::new(format!("{name}: does it sort?"), format!("{name} sorts."));
    document.unfinished = Some(format!("{name} is half done."));
    document.provenance = vec![(name.into(), name.into()), ("job".into(), format!("a\n{name}"))];
    document.say(name);
    document.push(Block::Confirmation(name.into()));
    document.push(Block::Warning(name.into()));
    document.push(Block::Listing { title: name.into(), text: format!("# {name}\n2 1 - : M L\n") });

    let mut table = Table::new(name, &[name, "count"]);
    table.row([Cell::text(name), Cell::number(1_641_562_064_176_545_792_u64)]);
    table.row([Cell::text("few"), Cell::number(7)]);
    table.note = Some(name.into());
    document.push(table.clone());
    document.push_for_reports(table);

    let curve = |f: fn(f64) -> f64| (1..=20).map(f64::from).map(move |x| (x, f(x)));
    document.push(Bars::new(name).bar(name, 900).bar("some", 300).bar("none", 0));
    document.push(Funnel::new(name).step(name, 10_u128.pow(30)).step("left", 123_456_789));
    document.push(
        Chart::bars(name, name, name)
            .series(name, curve(|x| 1e9 / (9.0 + (x - 8.0).powi(2))))
            .mark(name, 11.0)
            .mark("near", 12.0)
            .mark("far", 25.0),
    );
    document.push(
        Chart::lines(name, name, name)
            .logarithmic()
            .logarithmic_across()
            .series(name, curve(f64::exp))
            .dashed("bound", curve(|x| x.powf(x / 2.0))),
    );

    document.push(Block::Heading(name.into()));
    document.push(Diagram::new(
        name,
        [name, "next\nline"].map(String::from),
        [(0, 1), (1, 0), (1, 1)],
    ));

    let frame = |caption: &str, stacks: [&[u8]; 3]| Frame::new(caption, stacks.map(<[u8]>::to_vec));
    let start = frame(name, [&[2, 1], &[], &[3]]);
    let moved = frame("left to middle", [&[1], &[2], &[3]]).highlight(2_u8);
    let end = frame("left to right", [&[], &[2], &[1, 3]]).highlight(1_u8);
    let ending = [start.clone(), moved.clone(), end.clone()];
    let looping = [start, moved.clone(), end, moved];
    document.push(Filmstrip::new(name, ending.clone()));
    let traces = [Trace::new(name, ending), Trace::new("loop", looping).looping_to(1)];
    document.push(Player::new(name, traces));

    let solved =
        |size: usize| "URFDLB".chars().map(|c| c.to_string().repeat(size * size)).collect();
    let cubes: [String; 3] = [2, 3, 7].map(solved);
    document.push(Nets::new(name, cubes.map(|facelets| Net::new(name, &facelets))));
    document
}
