package option

import (
	"math"
	"math/rand/v2"
)

// path is a standard Brownian motion from time 0 to 1.
type path struct {
	// positions are where it is after each step.
	positions []float64
	// depths are exponential draws, which say how far a lookback's path strays within each step.
	depths []float64
}

func (p *path) end() float64 { return p.positions[len(p.positions)-1] }

func (p *path) mean() (mean float64) {
	for _, position := range p.positions {
		mean += position
	}
	return mean / float64(len(p.positions))
}

// meanSpread is the standard deviation of path.mean.
func meanSpread(steps int) float64 {
	n := float64(steps)
	return math.Sqrt((n+1)*(2*n+1)/6) / n
}

// The uses of a seed, each with random numbers of its own.
const (
	pathStream = iota
	scramblingStream
	trainingStream
	directionStream
)

// source is a generator that can be moved to any numbered place in a seed's stream.
type source struct {
	*rand.Rand
	state *rand.PCG
	key   uint64
}

func newSource(seed, stream uint64) source {
	state := new(rand.PCG)
	return source{Rand: rand.New(state), state: state, key: mix(mix(seed) + stream)}
}

func (s source) moveTo(place int64) {
	s.state.Seed(mix(s.key+mix(uint64(place))), mix(s.key^uint64(place)))
}

// mix is SplitMix64's one-to-one hash (Steele, Lea and Flood, 2014).
func mix(x uint64) uint64 {
	x += 0x9E3779B97F4A7C15
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}

// walks says how a contract's paths are made. They are shifted along one standard normal factor, their mean for a
// style that averages and otherwise their end, and weighed by their likelihood ratios.
type walks struct {
	contract *Contract
	steps    int
	tilt     float64
	shifts   []float64
	// bridge is set for Sobol points.
	bridge []span
}

func newWalks(c *Contract, tilt float64) *walks {
	w := &walks{contract: c, steps: c.simulatedSteps(), tilt: tilt}
	w.shifts = make([]float64, w.steps)
	for i := range w.shifts {
		step, n := float64(i+1), float64(w.steps)
		overlap := step / n // the covariance of the position and the factor
		if c.Style.Averages() {
			overlap *= (n - (step-1)/2) / n / meanSpread(w.steps)
		}
		w.shifts[i] = tilt * overlap
	}
	if c.Method == Sobol {
		w.bridge = bisections(w.steps)
	}
	return w
}

// span places the position at middle, given those at left and right. All count steps from 0, which is today.
type span struct {
	left, middle, right int
	share, spread       float64
}

// bisections orders the inner steps from the widest span to the narrowest, so that the first draws shape the path.
func bisections(steps int) []span {
	spans := make([]span, 0, steps-1)
	split := func(left, right int) {
		if middle := (left + right) / 2; middle > left {
			share := float64(middle-left) / float64(right-left)
			spans = append(spans, span{left, middle, right, share, math.Sqrt(share * float64(right-middle) / float64(steps))})
		}
	}
	split(0, steps)
	for i := 0; i < len(spans); i++ {
		split(spans[i].left, spans[i].middle)
		split(spans[i].middle, spans[i].right)
	}
	return spans
}

// walker makes consecutive samples, each of which depends only on the seed and its number.
type walker struct {
	*walks
	next   int64
	random source
	points *sobolPoints
	// drawn starts with today's position.
	drawn   []float64
	shifted path
}

// open starts at a sample, which for Sobol points is the first of a scrambling.
func (w *walks) open(first int64) *walker {
	c := w.contract
	walker := &walker{walks: w, next: first, random: newSource(c.Seed, pathStream), drawn: make([]float64, w.steps+1)}
	walker.shifted.positions = make([]float64, w.steps)
	if c.Style == Lookback {
		walker.shifted.depths = make([]float64, w.steps)
	}
	if c.Method == Sobol {
		scrambler := newSource(c.Seed, scramblingStream)
		scrambler.moveTo(first)
		walker.points = newSobolPoints(min(w.steps+len(walker.shifted.depths), sobolDimensions), scrambler.Rand)
	}
	return walker
}

func (w *walker) advance() {
	w.random.moveTo(w.next)
	w.next++
	if w.points != nil {
		w.advanceOnBridge()
		return
	}
	position, spread := 0.0, 1/math.Sqrt(float64(w.steps))
	for i := 1; i < len(w.drawn); i++ {
		position += spread * w.random.NormFloat64()
		w.drawn[i] = position
	}
	for i := range w.shifted.depths {
		w.shifted.depths[i] = w.random.ExpFloat64()
	}
}

func (w *walker) advanceOnBridge() {
	point := w.points.next()
	normal := func(dimension int) float64 {
		if dimension < len(point) {
			return math.Sqrt2 * math.Erfinv(2*point[dimension]-1)
		}
		return w.random.NormFloat64()
	}
	w.drawn[w.steps] = normal(0)
	for i, s := range w.bridge {
		w.drawn[s.middle] = w.drawn[s.left] + s.share*(w.drawn[s.right]-w.drawn[s.left]) + s.spread*normal(i+1)
	}
	for i := range w.shifted.depths { // a lookback takes one step, so the point has room
		w.shifted.depths[i] = -math.Log(point[w.steps+i])
	}
}

// path returns the sample's path for side 1, or its mirror image for -1, and its weight.
func (w *walker) path(side float64) (*path, float64) {
	p := &w.shifted
	for i, position := range w.drawn[1:] {
		p.positions[i] = side*position + w.shifts[i]
	}
	if w.tilt == 0 {
		return p, 1
	}
	factor := p.end()
	if w.contract.Style.Averages() {
		factor = p.mean() / meanSpread(w.steps)
	}
	return p, math.Exp(w.tilt * (w.tilt/2 - factor))
}
