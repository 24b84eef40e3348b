package desk

import "testing"

func TestACrowdsProbesAreToldOnceARound(t *testing.T) {
	told := 0
	d := &Desk{opts: Options{Notify: func(string) { told++ }}}
	for i, round := range []struct {
		probes, atOnce int
		heldBack       bool
	}{{3, 3, false}, {600, crowd, true}, {600, 0, true}, {3, 0, true}, {3, 3, false}} {
		told = 0
		for range round.probes {
			d.notifyOfProbe("servers")
		}
		if heldBack := d.probes.endRound(); told != round.atOnce || heldBack != round.heldBack {
			t.Error(i, told, heldBack)
		}
	}
}
