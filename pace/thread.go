package pace

// #include <sched.h>
import "C"

import "time"

const (
	// stepAsideEvery is for each core. Linux charges a whole time slice for a turn that is taken.
	stepAsideEvery = 500 * time.Microsecond
	// companyFor is how long after some short work more is expected.
	companyFor = time.Second
)

// stepAside offers the core to any thread that waits for it. A statement is known to be short only once a thread has
// woken and read it, and the system would first let this one finish a slice of some milliseconds. A job that has had
// no company does not, or it would lose its share to every other busy process.
func (j *job) stepAside() {
	g := j.gate
	now, hurried, last := g.now(), time.Duration(g.hurried.Load()), g.steppedAside.Load()
	due := now-time.Duration(last) > stepAsideEvery/time.Duration(j.cores)
	if due && hurried > j.began && now-hurried < companyFor && g.steppedAside.CompareAndSwap(last, int64(now)) {
		C.sched_yield()
	}
}
