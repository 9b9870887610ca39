/-! Time that goes round: what a walk in a finite set comes to, and what cannot happen on it. -/

namespace Cardinal

/-- Going on from `a`, one comes to `b`. -/
def Leads {α : Type} (next : α → α) (a b : α) : Prop := ∃ steps, Nat.repeat next steps a = b

theorem repeat_add {α : Type} (next : α → α) (first more : Nat) (a : α) :
    Nat.repeat next (first + more) a = Nat.repeat next more (Nat.repeat next first a) := by
  induction more with
  | zero => rfl
  | succ more ih => exact congrArg next ih

namespace Leads
variable {α : Type} {next : α → α} {a b c : α}

theorem refl (a : α) : Leads next a a := ⟨0, rfl⟩

theorem step : Leads next a b → Leads next a (next b)
  | ⟨steps, h⟩ => ⟨steps + 1, congrArg next h⟩

theorem trans : Leads next a b → Leads next b c → Leads next a c
  | ⟨first, h⟩, ⟨more, h'⟩ => ⟨first + more, by rw [repeat_add, h, h']⟩

theorem keeps {P : α → Prop} (leads : Leads next a b) (start : P a)
    (step : ∀ x, P x → P (next x)) : P b := by
  obtain ⟨steps, rfl⟩ := leads
  induction steps with
  | zero => exact start
  | succ _ ih => exact step _ ih

end Leads

/-- A walk within a finite set comes to a point to which it always returns. -/
theorem exists_recurrent {α : Type} (next : α → α) (points : List α) (a : α)
    (within : ∀ b, Leads next a b → b ∈ points) :
    ∃ b, Leads next a b ∧ ∀ c, Leads next b c → Leads next c b := by
  induction points generalizing a with
  | nil => exact nomatch within a (.refl a)
  | cons point rest ih =>
    by_cases escapes : ∃ b, Leads next a b ∧ ¬ Leads next b point
    · obtain ⟨b, toB, never⟩ := escapes
      have ⟨c, toC, returns⟩ := ih b fun c toC =>
        (List.mem_cons.1 (within c (toB.trans toC))).resolve_left fun same => never (same ▸ toC)
      exact ⟨c, toB.trans toC, returns⟩
    · have always : ∀ b, Leads next a b → Leads next b point := by simpa using escapes
      have toPoint := always a (.refl a)
      exact ⟨point, toPoint, fun c toC => always c (toPoint.trans toC)⟩

theorem exists_least {α : Type} (size : α → Nat) {P : α → Prop} {a : α} (some : P a) :
    ∃ least, P least ∧ ∀ b, P b → size least ≤ size b := by
  induction h : size a using Nat.strongRecOn generalizing a with
  | _ _ ih =>
    by_cases smaller : ∃ b, P b ∧ size b < size a
    · obtain ⟨b, holds, less⟩ := smaller
      exact ih _ (h ▸ less) holds rfl
    · exact ⟨a, some, by simpa using smaller⟩

/-- Moments, each of which leads to every other. -/
structure Cycle where
  Time : Type
  start : Time
  next : Time → Time
  connected : ∀ s t, Leads next s t

namespace Cycle
variable (cycle : Cycle)

/-- What never rises round a cycle never falls. Every counting step rests on this. -/
theorem level (f : cycle.Time → Int) (neverRises : ∀ t, f (cycle.next t) ≤ f t) (s t : cycle.Time) :
    f s = f t :=
  have below (s t) : f t ≤ f s :=
    (cycle.connected s t).keeps (P := (f · ≤ f s)) (Int.le_refl _) fun x => Int.le_trans (neverRises x)
  Int.le_antisymm (below t s) (below s t)

theorem exists_lowest (height : cycle.Time → Nat) : ∃ lowest, ∀ t, height lowest ≤ height t :=
  have ⟨lowest, _, least⟩ := exists_least height (P := fun _ => True) (a := cycle.start) trivial
  ⟨lowest, fun t => least t trivial⟩

/-- The cycle through a point to which a walk always returns. -/
def through {α : Type} (next : α → α) (point : α)
    (returns : ∀ c, Leads next point c → Leads next c point) : Cycle where
  Time := { c // Leads next point c }
  start := ⟨point, .refl point⟩
  next t := ⟨next t.1, t.2.step⟩
  connected s t := by
    obtain ⟨steps, arrives⟩ := (returns s.1 s.2).trans t.2
    refine ⟨steps, Subtype.ext (arrives ▸ ?_)⟩
    clear arrives
    induction steps with
    | zero => rfl
    | succ _ ih => exact congrArg next ih

end Cycle
end Cardinal
