//! Categorical axes, wide tables and grids of panels.

use likelihood_lab::draw::{Rect, Shape, Surface, Text, Theme, View};
use likelihood_lab::figure::{Axis, Bar, Figure, Holds, Panel, Role, Slot, Span, Words};

fn surface(width: f64, height: f64) -> Surface {
    Surface {
        area: Rect::sized(0.0, 0.0, width, height),
        em: 15.0,
        pixel: 1.0,
        theme: Theme::Light,
    }
}

/// The texts, which must lie apart and on the surface.
fn texts(panels: Vec<Panel>, surface: &Surface) -> Vec<Text> {
    let mut texts: Vec<Text> = vec![];
    for shape in View::default().show(panels, surface, 1.0).shapes {
        let Shape::Text(text) = shape else { continue };
        let bounds = text.bounds().grown(-0.5);
        assert!(
            surface.area.contains((bounds.left, bounds.top))
                && surface.area.contains((bounds.right, bounds.bottom)),
            "{text:?}"
        );
        assert!(!texts.iter().any(|other| other.bounds().overlaps(&bounds)), "{text:?}");
        texts.push(text);
    }
    texts
}

fn find<'a>(texts: &'a [Text], wanted: &str) -> &'a Text {
    texts.iter().find(|text| text.text == wanted).unwrap_or_else(|| panic!("no {wanted}"))
}

/// A bar for each name, of height 1, 2 and so on.
fn bar_chart(slot: Slot, names: &[impl ToString]) -> Panel {
    let x = Axis::categorical("kind", names.iter().map(ToString::to_string).collect());
    let mut panel =
        Panel::new("bars", slot, x, Axis::new("count", Span::up_to(names.len() as f64)));
    let bar = |index| {
        let (at, count) = (index as f64, index as f64 + 1.0);
        Bar { low: at - 0.4, high: at + 0.4, height: count, count, holds: Holds::Only(at) }
    };
    panel.bars("seen", Role::Data, (0..names.len()).map(bar).collect());
    panel
}

const PEAS: [&str; 4] = ["round yellow", "round green", "wrinkled yellow", "=wrinkled green"];

#[test]
fn categories_are_named_under_their_bars_on_hover_and_in_csv() {
    let (panel, surface, mut view) =
        (bar_chart(Slot::Main, &PEAS), surface(900.0, 500.0), View::default());
    view.show(vec![panel.clone()], &surface, 1.0);
    let texts = texts(vec![panel.clone()], &surface);
    for (index, name) in PEAS.into_iter().enumerate() {
        let at = view.locate("bars", (index as f64, 0.5)).unwrap();
        assert_eq!(find(&texts, name).at.0, at.0);
        assert_eq!(
            view.read((at.0 - 30.0, at.1)),
            [format!("at {name}"), format!("seen: {}", index + 1)]
        );
    }
    let csv = Figure { words: Words::default(), panels: vec![panel] }.csv();
    assert!(csv.contains("bars,round green,round green,2,2") && csv.contains(",'=wrinkled green,"));
}

#[test]
fn crowded_categories_are_shortened_and_then_thinned() {
    let narrow = texts(vec![bar_chart(Slot::Main, &PEAS)], &surface(338.0, 400.0));
    assert_eq!(narrow.iter().filter(|text| text.text.ends_with('…')).count(), PEAS.len());

    let many = Vec::from_iter((0..50).map(|index| format!("c{index}")));
    let across = bar_chart(Slot::Main, &many);
    let up = Panel::new("up", Slot::Main, across.y.clone(), across.x.clone());
    for panel in [across, up] {
        let named = texts(vec![panel], &surface(338.0, 400.0));
        assert!((5..25).contains(&named.iter().filter(|text| many.contains(&text.text)).count()));
    }
    texts(vec![bar_chart(Slot::Main, &[""; 0])], &surface(338.0, 400.0));
}

fn table(columns: usize) -> Panel {
    let row = |row: usize| {
        (
            Role::Ink,
            Vec::from_iter(
                (0..columns).map(|column| format!("{}.{column}", 10usize.pow(row as u32))),
            ),
        )
    };
    Panel { slot: Slot::Main, ..Panel::table("table", "Counts", (0..3).map(row).collect()) }
}

#[test]
fn a_table_of_any_width_keeps_its_columns_in_line() {
    for (columns, width) in [(1, 338.0), (2, 338.0), (11, 338.0), (11, 900.0)] {
        let texts = texts(vec![table(columns)], &surface(width, 400.0));
        for column in 0..columns {
            let [short, long] =
                [1, 100].map(|row| find(&texts, &format!("{row}.{column}")).bounds());
            let gap = if column == 0 { short.left - long.left } else { short.right - long.right };
            assert!(gap.abs() < 1e-9, "column {column} of {columns}");
        }
    }
}

fn grid(cells: usize) -> Vec<Panel> {
    let names = ["a", "b", "c", "d", "e", "f", "g"];
    (0..cells)
        .map(|cell| bar_chart(Slot::Grid(cell), &names[..=cell]).caption(format!("Group {cell}")))
        .collect()
}

#[test]
fn a_grid_takes_the_columns_that_suit_its_surface() {
    for (width, height, columns) in [(900.0, 500.0, 3), (338.0, 480.0, 2), (1500.0, 200.0, 6)] {
        let texts = texts(grid(6), &surface(width, height));
        let corner = |cell: usize| find(&texts, &format!("Group {cell}")).at;
        assert_eq!((0..6).filter(|&cell| corner(cell).1 == corner(0).1).count(), columns);
        assert!((columns..6).all(|cell| corner(cell).0 == corner(cell - columns).0));
    }
    texts([vec![bar_chart(Slot::Main, &PEAS)], grid(3)].concat(), &surface(900.0, 500.0));
}

#[test]
fn cells_that_share_an_id_keep_their_own_axes() {
    let (mut view, surface) = (View::default(), surface(900.0, 500.0));
    view.show(grid(4), &surface, 1.0);
    assert!(view.show(grid(4), &surface, 0.3).settled);
    let csv = Figure { words: Words::default(), panels: grid(2) }.csv();
    assert_eq!(["bars 1,", "bars 2,"].map(|chart| csv.matches(chart).count()), [1, 2]);
}
