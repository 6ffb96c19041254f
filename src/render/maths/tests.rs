use proptest::prelude::*;

use super::*;
use crate::hanoi::testing::seeded;

#[test]
fn school_latex_reads_as_it_would_be_typed() {
    for (latex, text) in [
        (r"2^{n+1} - 1", "2^(n+1) - 1"),
        (r"T_{n-1}\le 2\cdot a_n^2", "T_(n-1) <= 2 * a_n^2"),
        (r"3\times 2^nk", "3 × 2^n k"),
        (r"\sum_{k=1}^{n} k = \frac{n(n+1)}{2}", "sum(k=1 to n) k = n(n+1)/2"),
        (r"\frac{a+b}{2c} + \frac1{2^n}", "(a+b)/(2c) + 1/2^n"),
        (r"\frac12 n + 1/\frac{a}{b}", "(1/2) n + 1/(a/b)"),
        (r"\frac{\frac{1}{2}}{3}", "(1/2)/3"),
        (r"\left(\frac{1}{2}\right)^n", "(1/2)^n"),
        (r"{a+b}^2 + 2^{2^n}", "(a+b)^2 + 2^(2^n)"),
        (r"\sqrt{n+1} \ne \sqrt[3]{8}", "sqrt(n+1) != (8^(1/3))"),
        (r"1, 2, \ldots, n \text{ for all } n \in \mathbb{N}", "1, 2, ..., n for all n ∈ N"),
        (r"\Theta(n\log_2 n) + \pi", "Θ(n log_2 n) + π"),
        (r"\lfloor n/2 \rfloor \equiv 1 \pmod{3}", "floor(n/2) ≡ 1 (mod 3)"),
        (r"\begin{cases} 1 & n = 1 \\ 2 & \text{else} \\ \end{cases}", "{ 1 n = 1; 2 else }"),
        (r"\begin{aligned} a &= b \\ &= c \end{aligned}", "a = b; = c"),
    ] {
        assert_eq!(Latex::inline(latex).to_text(), text);
    }
}

#[test]
fn what_is_not_understood_stays_as_typed() {
    assert_eq!(Latex::inline(r"\widehat{a_b} + x^2").to_text(), r"\widehat{a_b} + x^2");
    for latex in [r"\frac{1}", "x^", r"\begin{pmatrix} 1 \end{pmatrix}", &"{".repeat(100_000)] {
        assert_eq!(Latex::inline(latex).to_text(), format!("${latex}$"));
    }
}

#[test]
fn prices_variables_and_code_are_not_maths() {
    for text in ["Pay $5 and $6", "$5-$6", "from $a/$b", "$5 for `$n` or `$m$`", "$ x $", "$", "$$"] {
        assert_eq!(sentence(text), Line::prose(Role::Plain, text));
    }
    assert_eq!(flattened(r"Pay $5 for the $n$th, \$x\$, *or* $a*b$"), "Pay $5 for the nth, $x$, or a*b");
}

#[test]
fn mathml_has_the_layout() {
    assert_eq!(
        Latex::inline(r"\frac{2^n}{\text{<b>}}").to_html().into_string(),
        "<math><mrow><mfrac><mrow><msup><mn>2</mn><mi>n</mi></msup></mrow>\
         <mrow><mtext>&lt;b&gt;</mtext></mrow></mfrac></mrow></math>"
    );
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn any_formula_makes_well_formed_and_harmless_html(
        latex in r#"(\\(frac|sqrt|text|sum|left|log|mathbb|lt|begin\{cases\}|end\{cases\}|\\|&|x)|<img>|\{x\}|[{}^_&\[\]( é1"\x07]){1,8}"#
    ) {
        let formula = Latex::inline(&latex);
        let html = html! { p { (formula.to_html()) } }.into_string();
        let document = roxmltree::Document::parse(&html).unwrap();
        prop_assert!(document.descendants().skip(2).all(|node| node.is_text() || node.tag_name().name().starts_with('m')));
        prop_assert!(!formula.to_text().contains('\n'));
    }
}
