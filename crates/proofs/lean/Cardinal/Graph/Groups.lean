/-! Sorting things into numbered buckets. -/

namespace Cardinal

variable {α : Type}

/-- A number above every key. -/
@[inline] def bound (key : α → Nat) (items : List α) : Nat :=
  items.foldl (fun bound item => max bound (key item + 1)) 0

theorem lt_bound (key : α → Nat) {items : List α} {item : α} (mem : item ∈ items) :
    key item < bound key items := by
  suffices ∀ start, item ∈ items ∨ key item < start →
      key item < items.foldl (fun bound item => max bound (key item + 1)) start from this 0 (.inl mem)
  clear mem
  induction items with
  | nil => simp
  | cons first rest ih =>
    rintro start (mem | small)
    · rcases List.mem_cons.1 mem with rfl | later
      · exact ih _ (.inr (Nat.le_max_right ..))
      · exact ih _ (.inl later)
    · exact ih _ (.inr (Nat.le_trans small (Nat.le_max_left ..)))

/-- For each number, the items that have it as their key. -/
@[inline] def groups (key : α → Nat) (items : List α) : Array (List α) :=
  items.foldl (fun groups item => groups.modify (key item) (item :: ·)) (.replicate (bound key items) [])

theorem mem_groups (key : α → Nat) {items : List α} {item : α} (mem : item ∈ items) :
    item ∈ (groups key items).getD (key item) [] := by
  suffices ∀ start : Array (List α), key item < start.size →
      item ∈ items ∨ item ∈ start.getD (key item) [] →
      item ∈ (items.foldl (fun groups item => groups.modify (key item) (item :: ·)) start).getD (key item) [] from
    this _ (by simpa using lt_bound key mem) (.inl mem)
  clear mem
  induction items with
  | nil => simp
  | cons first rest ih =>
    refine fun start inside h => ih _ (by simpa using inside) ?_
    by_cases same : key first = key item <;>
      rcases h with (_ | ⟨_, later⟩) | old <;> first | exact .inl later | simp_all [Array.getElem_modify]

end Cardinal
