import Cardinal.First
import Cardinal.Game.Mirror
import Cardinal.SmallDecks
import Cardinal.Steps.Names
import Cardinal.Steps.Nesting
import Cardinal.Steps.Weights

/-! The certificate, the checker, and the theorem that ties them to the statement. -/

namespace Cardinal

/-- One way to rule out moves. Inner steps work on the finer pictures of their outer step. -/
inductive Step where
  | weights (weigh : Sketch → Int)
  | nesting (stack : Stack)
  | follow (inner : List Step)
  | extreme (toward : End) (role : Role) (inner : List Step)
  | card (toward : End) (beyond : Nat) (inner : List Step)
  | floor (stack : Stack) (emptied floored : List Step)
  | deepen (stack : Stack) (inner : List Step)
  | sharpen (stack : Stack) (more : Watch) (inner : List Step)

mutual
def Step.apply : Step → Thinning
  | .weights weigh => Cardinal.weights weigh
  | .nesting stack => Cardinal.nesting stack
  | .follow inner => Cardinal.follow (applyAll inner)
  | .extreme toward role inner => Cardinal.extreme toward role (applyAll inner)
  | .card toward beyond inner => knownCard toward beyond (applyAll inner)
  | .floor stack emptied floored => Cardinal.floor stack (applyAll emptied) (applyAll floored)
  | .deepen stack inner => Cardinal.deepen stack (applyAll inner)
  | .sharpen stack more inner => Cardinal.sharpen stack more (applyAll inner)

def applyAll : List Step → Thinning
  | [] => fun _ graph => graph
  | step :: later => fun frame graph => applyAll later frame (step.apply frame graph)
end

mutual
theorem Step.apply_sound : ∀ step : Step, step.apply.Sound
  | .weights weigh => weights_sound weigh
  | .nesting stack => nesting_sound stack
  | .follow inner => follow_sound (applyAll_sound inner)
  | .extreme toward role inner => extreme_sound toward role (applyAll_sound inner)
  | .card toward beyond inner => knownCard_sound toward beyond (applyAll_sound inner)
  | .floor stack emptied floored => floor_sound stack (applyAll_sound emptied) (applyAll_sound floored)
  | .deepen stack inner => deepen_sound stack (applyAll_sound inner)
  | .sharpen stack more inner => sharpen_sound stack more (applyAll_sound inner)

theorem applyAll_sound : ∀ steps : List Step, (applyAll steps).Sound
  | [] => fun _ carries => carries
  | step :: later => fun follows carries => applyAll_sound later follows (step.apply_sound follows carries)
end

structure Certificate where
  claim : Claim
  /-- The steps are about decks of this many cards or more. Smaller ones are played. -/
  largeFrom : Nat
  /-- Whether the steps are about the table with its middle and right stacks swapped. -/
  mirrored : Bool
  steps : List Step

/-- Why a certificate is not accepted. -/
inductive Objection where
  | largeFromBelowThree
  | mirroredWithLimit
  | givenUnderAnotherSight
  | failsOn (cards : Nat)
  | stuck (view : View)
  | casesLeft (count : Nat)

def Claim.objection (claim : Claim) (largeFrom : Nat) (steps : List Step) : Option Objection :=
  if largeFrom < 3 then some .largeFromBelowThree else
  if claim.givenSmallDecks ∧ claim.sight ∉ [.low, .high] then some .givenUnderAnotherSight else
  let isGiven n := claim.givenSmallDecks && 3 ≤ n && n ≤ 5
  match (List.range' claim.fromCards (largeFrom - claim.fromCards)).find? fun n => !(isGiven n || claim.playsOut n) with
  | some cards => some (.failsOn cards)
  | none =>
  match (claim.nodes largeFrom).find? (!claim.movesOn ·) with
  | some node => some (.stuck (node.view claim.sight))
  | none =>
    let frame := claim.firstFrame largeFrom
    let left := (applyAll steps frame (.of frame (claim.firstScenes largeFrom))).scenes
    if left.isEmpty then none else some (.casesLeft left.length)

/-- **The checker.** It accepts a certificate by having no objection. -/
def Certificate.check (certificate : Certificate) : Option Objection :=
  let ⟨claim, largeFrom, mirrored, steps⟩ := certificate
  if !mirrored then claim.objection largeFrom steps
  else if claim.limit = none then claim.mirror.objection largeFrom steps
  else some .mirroredWithLimit

theorem Claim.holds_of_no_objection {claim : Claim} {largeFrom : Nat} {steps : List Step}
    (accepted : claim.objection largeFrom steps = none) : claim.Holds := by
  simp only [Claim.objection] at accepted
  repeat' split at accepted
  any_goals contradiction
  next three knowsTwo _ played _ movesOn nothingLeft =>
  intro policy member small n inClaim
  by_cases large : largeFrom ≤ n
  · refine Claim.Settles.sorts ⟨neverStuck (by simpa using movesOn) (by omega) large, fun loop allows traps => ?_⟩ member
    obtain ⟨walk, follows, listed⟩ := firstScenes_complete allows (by omega) large fun given =>
      traps.movesUnknown (small given) (by cases sight : claim.sight <;> simp_all [Sight.decks]) (by omega)
    have left := (applyAll_sound steps follows (Graph.of_carries follows listed)).mem_scenes loop.start
    exact List.ne_nil_of_mem left (List.isEmpty_iff.1 nothingLeft)
  by_cases playsOut : claim.playsOut n
  · exact (settles_of_playsOut playsOut).sorts member
  · have isGiven := List.find?_eq_none.1 played n (List.mem_range'_1.2 (by omega))
    simp [playsOut] at isGiven
    exact small (by grind) n (by grind) (by grind)

theorem Certificate.holds_of_check {certificate : Certificate} (accepted : certificate.check = none) :
    certificate.claim.Holds := by
  simp only [Certificate.check] at accepted
  repeat' split at accepted
  · exact Claim.holds_of_no_objection accepted
  · exact (Claim.holds_of_no_objection accepted).of_mirror ‹_›
  · contradiction

end Cardinal
