package ontology

import "testing"

func TestTarget(t *testing.T) {
	system, d, err := Shipped().Target("newerp-ar-inv")
	if err != nil || system != "NEWERP" || d.Table() != "ar_inv" || d.Column("amount").Type().Scale != 4 {
		t.Fatalf("got %q, %v, %v", system, d, err)
	}
	for _, bad := range []string{"", "AR-INV", "SAGE-AR-NONE", "SAGE-AR-INV-AMOUNT", "a b-AR-INV"} {
		if _, _, err := Shipped().Target(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}
