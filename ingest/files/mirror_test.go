package files

import (
	"os"
	"strings"
	"testing"
	"time"
)

const fourRows = "ticker,last_price\nA,1\nB,2\nC,3\nD,4.25\n"

func withMirror(t *testing.T, test func(*rig)) {
	withRig(t, func(r *rig) {
		r.alter("mode", "mirror")
		r.write("a.csv", fourRows)
		r.expect("mirror", "A|1.00", "B|2.00", "C|3.00", "D|4.25")
		test(r)
	}, ticker, price)
}

func (r *rig) expectWaiting(message string) {
	r.Helper()
	r.expect()
	if s := r.runner.Status(r.feed.ID); !strings.Contains(s.Waiting, message) {
		r.Fatalf("got %+v, want it to wait with %q", s, message)
	}
}

func TestMirrorFollowsEdits(t *testing.T) {
	withMirror(t, func(r *rig) {
		r.write("a.csv", "ticker,last_price\nA,7\nC,3\nD,4.25\n")
		r.expect("mirror", "A|7.00", "C|3.00", "D|4.25")
		r.restart(func() { r.write("a.csv", "ticker,last_price\nA,7\nC,3\nD,4.25\n") })
		r.wait(time.Minute)
		r.expect()
		r.write("a.csv", "ticker,last_price\nA,7\nC,3\n")
		r.expectWaiting("has 2 rows after 3")
		r.wait(settled)
		r.expect("mirror", "A|7.00", "C|3.00")
		r.write("b.csv", "last_price;ticker\n5,5;E\nx;F\n")
		r.expect("mirror", "A|7.00", "C|3.00", "E|5.50")
		r.expectRejects("b.csv:3 x;F")
	})
}

func TestMirrorOutlastsEveryHalfSavedFile(t *testing.T) {
	withMirror(t, func(r *rig) {
		for size := range len(fourRows) - 1 {
			r.write("a.csv", fourRows[:size])
			if r.wait(time.Second); !strings.HasSuffix(fourRows[:size], "\n") && !strings.Contains(fourRows[:size], "D,") ||
				size <= len("ticker,last_price\n") {
				r.wait(time.Minute)
			}
			r.expect()
		}
		r.must(os.Remove(r.path("a.csv")))
		r.wait(time.Minute)
		r.expectWaiting("no file matches")
		r.write("a.csv", fourRows)
		r.expect()
		r.expectRejects()
	})
}

func TestMirrorIsEmptiedOnlyIfAllowed(t *testing.T) {
	withMirror(t, func(r *rig) {
		r.write("a.csv", "ticker,last_price\nA,one\nB,two\n")
		r.wait(time.Minute)
		r.expect()
		r.expectFailure("no row can be read")
		r.write("a.csv", "ticker,last_price\n")
		r.wait(time.Minute)
		r.expectWaiting("allow_empty")
		r.alter("allow_empty", "true")
		r.expect()
		r.wait(doubtfulRest)
		r.expect("mirror")
	})
}
