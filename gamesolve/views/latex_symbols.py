"""The characters that Computer Modern and the AMS fonts can set, and the LaTeX for each.

Every TeX system has these fonts as outlines. `\\$`, `\\textbullet` and the like are avoided, since they
come from a font that a small system has only as bitmaps.
"""


def _pairs(listing: str) -> dict[str, str]:
    words = listing.split()
    return dict(zip(words[::2], words[1::2], strict=True))


_TEXT = _pairs(r"""
    # \#   % \%   & \&   { \{   } \}   [ {[}   ] {]}   ` \`{}   $ \textup{\symbol{36}}
    \ \textbackslash{}   < \textless{}   > \textgreater{}   | \textbar{}
    _ \texttt{\symbol{95}}   ^ \texttt{\symbol{94}}   ~ \texttt{\symbol{126}}   " \texttt{\symbol{34}}
    ‘ {`}   ’ {'}   “ {``}   ” {''}   ‚ {,}   „ {,}{,}   – {--}   — {---}   ‐ {-}   ‑ \mbox{-}   … \dots{}
    ¡ {!`}   ¿ {?`}   ß \ss{}   æ \ae{}   Æ \AE{}   œ \oe{}   Œ \OE{}   ø \o{}   Ø \O{}   ł \l{}   Ł \L{}
    ı \i{}   ´ \'{}   £ {\usefont{OT1}{cmr}{m}{ui}\symbol{36}}   € \mbox{\rlap{\kern-.1em=}C}
    ♯ \ensuremath{\sharp}   ♭ \ensuremath{\flat}   ✓ \checkmark{}   ✔ \checkmark{}   ¥ \yen{}
    ® \circledR{}   Α A   Β B   Ε E   Ζ Z   Η H   Ι I   Κ K   Μ M   Ν N   Ο O   Ρ P   Τ T   Χ X
""")

_MATHS = _pairs(r"""
    α \alpha   β \beta   γ \gamma   δ \delta   ε \varepsilon   ϵ \epsilon   ζ \zeta   η \eta   θ \theta
    ι \iota   κ \kappa   λ \lambda   μ \mu   µ \mu   ν \nu   ξ \xi   ο o   π \pi   ρ \rho   σ \sigma
    ς \varsigma   τ \tau   υ \upsilon   φ \varphi   ϕ \phi   χ \chi   ψ \psi   ω \omega
    Γ \Gamma   Δ \Delta   ∆ \Delta   Θ \Theta   Λ \Lambda   Ξ \Xi   Π \Pi   Σ \Sigma   Υ \Upsilon   Φ \Phi
    Ψ \Psi   Ω \Omega   ℓ \ell   ℵ \aleph
    − -   ± \pm   ∓ \mp   × \times   ÷ \div   · \cdot   ⋅ \cdot   ∗ \ast   ⋆ \star   ⁄ /   ⊕ \oplus
    ⊗ \otimes   ≈ \approx   ≠ \neq   ≤ \leq   ≥ \geq   ≡ \equiv   ∼ \sim   ≺ \prec   ≻ \succ   ∞ \infty
    √ \surd   ∈ \in   ∉ \notin   ∅ \emptyset   ∪ \cup   ∩ \cap   ⊂ \subset   ⊆ \subseteq   ∧ \wedge
    ∨ \vee   ¬ \neg   ∀ \forall   ∃ \exists   ‖ \|   ∥ \|   ⟨ \langle   ⟩ \rangle   ° {}^\circ
    ′ {}^\prime   § \mathsection   ¶ \mathparagraph   † \dagger   ‡ \ddagger   « \ll   » \gg   ⋯ \cdots
    → \rightarrow   ← \leftarrow   ↑ \uparrow   ↓ \downarrow   ↔ \leftrightarrow   ↕ \updownarrow
    ⇒ \Rightarrow   ⇐ \Leftarrow   ⇑ \Uparrow   ⇓ \Downarrow   ⇔ \Leftrightarrow   ↦ \mapsto
    ↗ \nearrow   ↘ \searrow   ↙ \swarrow   ↖ \nwarrow   ↺ \circlearrowleft   ↻ \circlearrowright
    ♠ \spadesuit   ♥ \heartsuit   ♦ \diamondsuit   ♣ \clubsuit   ♡ \heartsuit   ♢ \diamondsuit
    • \bullet   ● \bullet   ⚫ \bullet   ◦ \circ   ○ \circ   ⚪ \circ   ∘ \circ   ◯ \bigcirc   ★ \bigstar
    ■ \blacksquare   □ \square   ⬛ \blacksquare   ⬜ \square   █ \blacksquare   ▲ \blacktriangle
    △ \vartriangle   ▼ \blacktriangledown   ▽ \triangledown   ▶ \blacktriangleright   ◀ \blacktriangleleft
    ◆ \blacklozenge   ◇ \lozenge   ✗ \times   ✕ \times   │ |   ─ -   ┼ +
""")

# The braces keep TeX from spacing a symbol as an operator.
SYMBOLS = _TEXT | {character: rf"\ensuremath{{{{{code}}}}}" for character, code in _MATHS.items()}

# By the combining character that Unicode decomposes an accented letter into.
ACCENTS_ABOVE = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c", "`'^~=u.\"rHv", strict=True)
)
ACCENTS = ACCENTS_ABOVE | {"\u0323": "d", "\u0327": "c", "\u0331": "b"}
