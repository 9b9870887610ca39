import Cardinal.Graph.Prune
import Cardinal.Search.Potentials

/-! The step `weights`. A loop pushes each label as often as it pops it, so it gains no weight in all. -/

namespace Cardinal

/-- If no edge raises potential plus weight, then those that lower it are removed. -/
def Part.balanced (weigh : Sketch → Int) (part : Part) : Part :=
  let weights := Search.weights weigh part
  let potentials := Search.potentials weights part
  let before (edge : Edge) := potentials.getD edge.source 0 + weights.getD edge.pop 0
  let after (edge : Edge) := potentials.getD edge.target 0 + weights.getD edge.push 0
  if part.all fun edge => after edge ≤ before edge then part.filter fun edge => after edge = before edge
  else part

theorem Part.balanced_keeps (weigh : Sketch → Int) : KeepsCircuits (Part.balanced weigh) := by
  intro cycle edge part circuit within t
  simp only [Part.balanced]
  generalize Search.weights weigh part = weights
  generalize Search.potentials weights part = potentials
  split
  next neverRises =>
    exact List.mem_filter.2 ⟨within t, decide_eq_true <| circuit.balance (potentials.getD · 0) (weights.getD · 0)
      (fun t => of_decide_eq_true (List.all_eq_true.1 neverRises _ (within t))) t⟩
  next => exact within t

def weights (weigh : Sketch → Int) : Thinning := fun frame => Graph.thin frame.duties (Part.balanced weigh)

theorem weights_sound (weigh : Sketch → Int) : (weights weigh).Sound := fun follows carries =>
  carries.thin follows.dutiful fun _ carries => carries.thin (Part.balanced_keeps weigh)

end Cardinal
