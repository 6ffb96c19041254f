//! The LaTeX commands that stand for one sign.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignClass {
    /// Stands for a value, as a letter does.
    Letter,
    /// Stands between two values.
    Infix,
    Opening,
    Closing,
    /// Takes limits below and above it.
    Large,
    Other,
}

/// Commands, each with its sign. In text, a third word takes the sign's place: what a student would type.
const SIGNS: [(SignClass, &str); 6] = [
    (
        SignClass::Letter,
        "alpha α;beta β;gamma γ;delta δ;epsilon ε;varepsilon ε;zeta ζ;eta η;theta θ;iota ι;kappa κ;lambda λ;mu μ;nu ν;\
         xi ξ;pi π;rho ρ;sigma σ;tau τ;upsilon υ;phi φ;varphi φ;chi χ;psi ψ;omega ω;Gamma Γ;Delta Δ;Theta Θ;Lambda Λ;\
         Xi Ξ;Pi Π;Sigma Σ;Phi Φ;Psi Ψ;Omega Ω;ell ℓ l;infty ∞;emptyset ∅;varnothing ∅;square □;Box □;blacksquare ■;\
         ldots … ...;dots … ...;cdots ⋯ ...;vdots ⋮ ...;circ ∘;angle ∠;triangle △;checkmark ✓",
    ),
    (
        SignClass::Infix,
        "le ≤ <=;leq ≤ <=;leqslant ≤ <=;ge ≥ >=;geq ≥ >=;geqslant ≥ >=;ne ≠ !=;neq ≠ !=;lt <;gt >;approx ≈;equiv ≡;\
         sim ∼ ~;ll ≪ <<;gg ≫ >>;cdot ⋅ *;ast ∗ *;times ×;div ÷;pm ±;mp ∓;mid ∣ |;nmid ∤;in ∈;notin ∉;subset ⊂;\
         subseteq ⊆;cup ∪;cap ∩;setminus ∖ \\;land ∧ and;wedge ∧ and;lor ∨ or;vee ∨ or;to → ->;rightarrow → ->;\
         leftarrow ← <-;gets ← <-;leftrightarrow ↔ <->;mapsto ↦ ->;Rightarrow ⇒ =>;implies ⟹ =>;\
         Leftrightarrow ⇔ <=>;iff ⟺ <=>;therefore ∴;bmod mod;mod mod",
    ),
    (SignClass::Opening, "{ {;lbrace {;lfloor ⌊ floor(;lceil ⌈ ceil(;langle ⟨ <;lvert |"),
    (SignClass::Closing, "} };rbrace };rfloor ⌋ );rceil ⌉ );rangle ⟩ >;rvert |"),
    (SignClass::Large, "sum ∑ sum;prod ∏ product;int ∫ integral;lim lim"),
    (SignClass::Other, "forall ∀;exists ∃;neg ¬;prime ′ ';vert |;| ‖ ||;colon :;% %;$ $;# #;& &;_ _"),
];

/// Written upright, under their own names.
pub const FUNCTIONS: [&str; 13] =
    ["log", "ln", "lg", "exp", "sin", "cos", "tan", "min", "max", "gcd", "lcm", "deg", "det"];

#[derive(Clone, Copy, Debug)]
pub struct MathsSign<'a> {
    pub class: SignClass,
    pub printed: &'a str,
    pub typed: &'a str,
}

pub fn named(command: &str) -> Option<MathsSign<'static>> {
    SIGNS.iter().find_map(|&(class, entries)| {
        let entry = entries.split(';').find_map(|entry| entry.strip_prefix(command)?.strip_prefix(' '))?;
        let (printed, typed) = entry.split_once(' ').unwrap_or((entry, entry));
        Some(MathsSign { class, printed, typed })
    })
}

/// The sign for a character that is typed as itself.
pub fn of_character(typed: &str) -> MathsSign<'_> {
    let (class, printed) = match typed {
        "(" | "[" => (SignClass::Opening, typed),
        ")" | "]" => (SignClass::Closing, typed),
        "-" => (SignClass::Other, "−"),
        "*" => (SignClass::Other, "∗"),
        "'" => (SignClass::Other, "′"),
        _ if typed.starts_with(char::is_alphabetic) => (SignClass::Letter, typed),
        _ => (SignClass::Other, typed),
    };
    MathsSign { class, printed, typed }
}

/// The letter that `\mathbb` makes, for the sets of numbers.
pub fn double_struck(letter: &str) -> Option<MathsSign<'_>> {
    let printed = ["Nℕ", "Zℤ", "Qℚ", "Rℝ", "Cℂ"].into_iter().find_map(|pair| pair.strip_prefix(letter))?;
    (letter.len() == 1).then_some(MathsSign { class: SignClass::Letter, printed, typed: letter })
}
