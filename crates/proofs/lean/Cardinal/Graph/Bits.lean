/-! Sets of small numbers, as rows of bits. -/

namespace Cardinal

/-- Each word holds 62 bits, since Lean keeps such a number in a register. -/
abbrev Bits := Array Nat

/-- A set of nodes for each node. -/
abbrev Relation := Array Bits

@[inline] def Relation.row (relation : Relation) (node : Nat) : Bits := relation.getD node #[]

@[specialize] def allBelow (test : Nat → Bool) : Nat → Bool
  | 0 => true
  | limit + 1 => test limit && allBelow test limit

theorem allBelow_iff {test : Nat → Bool} {limit : Nat} : allBelow test limit ↔ ∀ i < limit, test i := by
  induction limit <;> grind [allBelow]

namespace Bits

@[inline] def word (bits : Bits) (index : Nat) : Nat := bits.getD index 0

@[inline] def has (bits : Bits) (number : Nat) : Bool := (bits.word (number / 62) >>> (number % 62)) % 2 = 1

/-- Whether `c` has all that `a` and `b` share. -/
def sharedWithin (a b c : @& Bits) : Bool :=
  allBelow (fun i => let shared := a.word i &&& b.word i; shared &&& c.word i = shared) a.size

@[inline] def subset (a b : Bits) : Bool := sharedWithin a a b

@[inline] def meets (a b : Bits) : Bool := !sharedWithin a b #[]

variable {a b c : Bits} {number : Nat}

theorem has_of_sharedWithin (within : sharedWithin a b c) (inA : a.has number) (inB : b.has number) :
    c.has number := by
  have bit (bits : Bits) : bits.has number = (bits.word (number / 62)).testBit (number % 62) := by
    simp [has, Nat.testBit_eq_decide_div_mod_eq, Nat.shiftRight_eq_div_pow]
  rw [bit] at *
  have inside : number / 62 < a.size := Nat.lt_of_not_le fun outside => by simp [word, outside] at inA
  have same := of_decide_eq_true (allBelow_iff.1 within _ inside)
  simpa [inA, inB] using congrArg (·.testBit (number % 62)) same

theorem has_of_subset (within : subset a b) (inA : a.has number) : b.has number :=
  has_of_sharedWithin within inA inA

theorem meets_of_has (inA : a.has number) (inB : b.has number) : meets a b := by
  have := mt (has_of_sharedWithin (c := #[]) · inA inB) (by simp [has, word])
  simpa [meets] using this

end Bits
end Cardinal
