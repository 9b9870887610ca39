import Cardinal.Checker

/-! # The theorem -/

namespace Cardinal

/-- If the checker accepts a certificate, every policy of its family sorts every deck of its claim. -/
theorem checker_is_sound (certificate : Certificate) (accepted : certificate.check = none) :
    certificate.claim.Holds :=
  Certificate.holds_of_check accepted

/-- info: 'Cardinal.checker_is_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in
#print axioms checker_is_sound

end Cardinal
