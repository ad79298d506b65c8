package files

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"bourse/catalog"

	"bourse/ingest"
)

const header = "ticker,last_price\n"

func TestRenamesAndRotation(t *testing.T) {
	withRig(t, func(r *rig) {
		r.write("a.csv", header+"A,1\n")
		r.expect("A|1.00")
		r.rename("a.csv", "b.csv")
		r.must(os.Symlink("b.csv", r.path("latest.csv")))
		r.expect()
		r.must(os.Remove(r.path("latest.csv")))
		r.restart(func() {
			r.add("b.csv", "B,2\n")
			r.rename("b.csv", "b.csv.1")
			r.write("b.csv", header+"C,3\n")
		})
		r.expect("B|2.00", "C|3.00")
		r.add("b.csv.1", "D,4\n")
		r.expect("D|4.00")

		r.write("b.csv.2", header+"C,3\nE,5\n") // logrotate's copytruncate
		r.write("b.csv", header+"F,6\n")
		r.expect("E|5.00", "F|6.00")
		r.write("twin.csv", header+"F,6\n")
		r.expect("F|6.00")
		r.expectRejects()
	}, ticker, price)
}

func TestFileSavedAgain(t *testing.T) {
	withRig(t, func(r *rig) {
		r.write("a.csv", header+"A,1\nB,2\n")
		r.expect("A|1.00", "B|2.00")
		r.write("a.tmp", header+"A,1\nB,2\nC,3\n")
		r.rename("a.tmp", "a.csv")
		r.expect("C|3.00")
		for _, sofar := range []string{"", header, header + "A,1\n"} {
			r.write("a.csv", sofar)
			r.expect()
		}
		r.add("a.csv", "B,2\nC,3\nD,4\n")
		r.expect("D|4.00")

		r.write("a.csv", header+"A,1\nB,9\nC,3\nD,4\n")
		r.wait(time.Minute)
		r.expect()
		r.expectFailure("already loaded have changed")
		keyed := *r.table
		keyed.Keys, r.table = []catalog.Key{{Name: catalog.PrimaryKeyName, Parts: []catalog.KeyPart{{}}}}, &keyed
		r.sync()
		r.wait(settled)
		r.expect("A|1.00", "B|9.00", "C|3.00", "D|4.00")
	}, ticker, price)
}

func TestFileThatComesBack(t *testing.T) {
	withRig(t, func(r *rig) {
		r.write("a.csv", "A,1\nB,")
		r.expect("A|1.00")
		r.must(os.Remove(r.path("a.csv")))
		r.wait(time.Minute)
		if s := r.runner.Status(r.feed.ID); !strings.Contains(s.LastError, "removed before its lines from 2") || s.State != ingest.Running {
			r.Errorf("%+v", s)
		}
		r.restart(func() { r.write("a.csv", "A,1\nB,2\n") })
		r.expect("B|2.00")
	}, ticker, price)
}

// Whatever happens to the files, the runner and the commits, each line is stored once.
func TestExactlyOnce(t *testing.T) {
	for seed := range uint64(5) {
		withRig(t, func(r *rig) {
			random, troubles := rand.New(rand.NewPCG(seed, 1)), rand.New(rand.NewPCG(seed, 2))
			r.restart(func() { r.trouble = func() (bool, bool) { return troubles.IntN(5) == 0, troubles.IntN(2) == 0 } })
			var rows, rejects []string
			unwritten, started := map[string]string{}, map[string]bool{}
			for n := range 300 {
				name := fmt.Sprintf("%d.csv", random.IntN(3))
				switch action := random.IntN(12); {
				case action == 0:
					r.restart(func() {})
				case action == 1 && started[name]:
					r.add(name, unwritten[name])
					unwritten[name], started[name] = "", false
					r.rename(name, fmt.Sprintf("old%d.csv", n))
				case action < 4:
					r.wait(time.Duration(random.IntN(1500)) * time.Millisecond)
				default:
					line := fmt.Sprintf([]string{"BAD,%d", "T,x%d", "T,%d", "T,%d", "T,%d"}[random.IntN(5)], n)
					if strings.ContainsAny(line, "Bx") {
						rejects = append(rejects, line)
					} else {
						rows = append(rows, fmt.Sprintf("T|%d.00", n))
					}
					if !started[name] {
						unwritten[name], started[name] = header, true
					}
					text := unwritten[name] + line + "\n"
					cut := random.IntN(len(text) + 1)
					r.add(name, text[:cut])
					unwritten[name] = text[cut:]
				}
			}
			for name, text := range unwritten {
				r.add(name, text)
			}
			r.wait(time.Minute)
			for i, reject := range r.rejects {
				r.rejects[i] = strings.TrimSuffix(strings.Fields(reject)[1], ":")
			}
			for _, pair := range [][2][]string{{r.rows, rows}, {r.rejects, rejects}} {
				if got, want := slices.Sorted(slices.Values(pair[0])), slices.Sorted(slices.Values(pair[1])); !slices.Equal(got, want) {
					r.Fatalf("seed %d:\n got %q\nwant %q", seed, got, want)
				}
			}
		}, ticker, price)
	}
}
