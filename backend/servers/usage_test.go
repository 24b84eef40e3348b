package servers

import "testing"

func TestACrowdsProbesAreToldOnceARound(t *testing.T) {
	told := 0
	s := &Set{opts: Options{Notify: func(...string) { told++ }}}
	for i, round := range []struct {
		probes, atOnce int
		heldBack       bool
	}{{3, 3, false}, {600, manyNotices, true}, {600, 0, true}, {3, 0, true}, {3, 3, false}} {
		told = 0
		for range round.probes {
			s.notifyOfProbe("servers")
		}
		if heldBack := s.probes.endRound(); told != round.atOnce || heldBack != round.heldBack {
			t.Error(i, told, heldBack)
		}
	}
}
