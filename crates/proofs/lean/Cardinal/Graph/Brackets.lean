import Cardinal.Graph.Circuit

/-! The pushes and pops of a circuit on one stack nest like brackets, if it is begun with that stack at its lowest. -/

namespace Cardinal

variable (stack : Stack) (edge : Nat → Edge)

/-- The edges from number `i` up to, but without, number `j` nest on `stack`, with equal labels. -/
inductive Nested : Nat → Nat → Prop where
  | empty (i : Nat) : Nested i i
  | aside {i j : Nat} : (edge i).scene.move.source ≠ stack → (edge i).scene.move.target ≠ stack →
      Nested (i + 1) j → Nested i j
  | bracket {i k j : Nat} : (edge i).scene.move.source ≠ stack → (edge i).scene.move.target = stack →
      (edge k).scene.move.source = stack → (edge k).pop = (edge i).push →
      Nested (i + 1) k → Nested (k + 1) j → Nested i j

/-- A stretch that ends at the height where it began, and never goes lower, is nested. -/
theorem nested_of_level (labels : Nat → State)
    (shifts : ∀ i, Shift (edge i).scene.move (edge i).pop (edge i).push (labels i) (labels (i + 1)))
    (i j : Nat) (ordered : i ≤ j)
    (above : ∀ m, i ≤ m → m ≤ j → ((labels i).get stack).length ≤ ((labels m).get stack).length)
    (level : ((labels j).get stack).length = ((labels i).get stack).length) :
    Nested stack edge i j ∧ (labels j).get stack = (labels i).get stack := by
  induction span : j - i using Nat.strongRecOn generalizing i j with | _ _ ih
  subst span
  obtain rfl | less := Nat.eq_or_lt_of_le ordered
  · exact ⟨.empty i, rfl⟩
  have noPop : (edge i).scene.move.source ≠ stack := fun pops => by
    have := above (i + 1) (by omega) less
    rw [← pops, (shifts i).pop, List.length_cons] at this
    omega
  by_cases pushes : (edge i).scene.move.target = stack
  · have pushed := pushes ▸ (shifts i).push
    have higher := congrArg List.length pushed
    rw [List.length_cons] at higher
    -- The bracket closes when the stack is first back at its height.
    obtain ⟨back, ⟨later, low⟩, first⟩ := exists_least id (a := j)
      (P := fun m => i < m ∧ ((labels m).get stack).length ≤ ((labels i).get stack).length) ⟨less, by omega⟩
    have inside : back ≤ j := first j ⟨less, by omega⟩
    obtain _ | k := back
    · omega
    have high (m) (after : i < m) (before : m ≤ k) :
        ((labels i).get stack).length < ((labels m).get stack).length :=
      Nat.lt_of_not_le fun low => Nat.not_succ_le_self k (Nat.le_trans (first m ⟨after, low⟩) before)
    have apart : i < k := Nat.lt_of_le_of_ne (by omega) fun same => by subst same; omega
    have stillHigh := high k apart (Nat.le_refl k)
    have pops : (edge k).scene.move.source = stack := Classical.byContradiction fun noPop => by
      by_cases pushes : (edge k).scene.move.target = stack
      · have pushed := pushes ▸ (shifts k).push
        rw [pushed, List.length_cons] at low; omega
      · rw [(shifts k).others stack (Ne.symm noPop) (Ne.symm pushes)] at low; omega
    have popped := pops ▸ (shifts k).pop
    have lower := congrArg List.length popped
    rw [List.length_cons] at lower
    obtain ⟨inner, same⟩ := ih _ (by omega) (i + 1) k apart
      (fun m after before => by have := high m after before; omega) (by omega) rfl
    obtain ⟨label, rest⟩ := List.cons.inj (popped ▸ pushed ▸ same)
    obtain ⟨outer, same⟩ := ih _ (by omega) (k + 1) j inside
      (fun m after before => rest ▸ above m (by omega) before) (rest ▸ level) rfl
    exact ⟨.bracket noPop pushes pops label inner outer, same.trans rest⟩
  · have stays := (shifts i).others stack (Ne.symm noPop) (Ne.symm pushes)
    obtain ⟨nested, same⟩ := ih _ (by omega) (i + 1) j less
      (fun m after before => stays ▸ above m (by omega) before) (stays ▸ level) rfl
    exact ⟨.aside noPop pushes nested, same.trans stays⟩

/-- Each moment of a circuit lies on a nested walk that ends where it began. -/
theorem Circuit.nested {cycle : Cycle} {edge : cycle.Time → Edge} (circuit : Circuit cycle edge)
    (t : cycle.Time) :
    ∃ (time : Nat → cycle.Time) (i j : Nat), (∀ m, time (m + 1) = cycle.next (time m)) ∧
      i < j ∧ time i = t ∧ time j = time 0 ∧ Nested stack (edge ∘ time) 0 j := by
  obtain ⟨labels, shifts⟩ := circuit.stacks
  obtain ⟨lowest, least⟩ := cycle.exists_lowest fun t => ((labels t).get stack).length
  obtain ⟨i, there⟩ := cycle.connected lowest t
  obtain ⟨more, back⟩ := cycle.connected (cycle.next t) lowest
  let time (m) := Nat.repeat cycle.next m lowest
  have round : time (i + 1 + more) = lowest := by
    subst there; exact (repeat_add ..).trans back
  exact ⟨time, i, i + 1 + more, fun _ => rfl, by omega, there, round,
    (nested_of_level stack _ (fun m => labels (time m)) (fun m => shifts (time m)) 0 _ (Nat.zero_le _)
      (fun _ _ _ => least _) (by rw [round]; rfl)).1⟩

end Cardinal
