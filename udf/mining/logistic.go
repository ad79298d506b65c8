package mining

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	maxNewtonSteps = 200
	// settled is the share of the loss that a step must promise to gain, for it not to be the last.
	settled = 1e-10
	// damping keeps the Hessian positive in directions that change no probability. It does not move the optimum.
	damping = 1e-11
)

// ErrNoOptimum says that the search for the best coefficients did not settle.
var ErrNoOptimum = errors.New("the fit does not converge")

// Logistic has a row of weights for each class, with the intercept last. Of two classes, the first has no row.
type Logistic struct {
	Classes int
	Weights Matrix
}

// Implicit returns how many classes, at the start, have no weights.
func (l Logistic) Implicit() int { return l.Classes - l.Weights.Rows() }

// NewLogistic returns a model whose weights are all 0.
func NewLogistic(classes, features int) Logistic {
	rows := classes
	if classes == 2 {
		rows = 1
	}
	return Logistic{Classes: classes, Weights: Matrix{Width: features + 1, Values: make([]float64, rows*(features+1))}}
}

// LogProbabilities fills logs with the logarithm of each class's probability, and returns the likeliest class.
func (l Logistic) LogProbabilities(row, logs []float64) int {
	logs[0] = 0
	for i, first := 0, l.Implicit(); first+i < l.Classes; i++ {
		weights := l.Weights.Row(i)
		logs[first+i] = floats.Dot(weights[:len(row)], row) + weights[len(row)]
	}
	best, others := floats.MaxIdx(logs), 0.0
	floats.AddConst(-logs[best], logs)
	for class, z := range logs {
		if class != best {
			others += math.Exp(z)
		}
	}
	floats.AddConst(-math.Log1p(others), logs)
	return best
}

// Examples are rows with their classes, which count from 0.
type Examples struct {
	Matrix
	Class []int32
}

// Regression minimizes C times the summed log loss, plus half the squared coefficients. Intercepts go free.
type Regression struct {
	Classes int
	C       float64
	// Standardize puts the penalty on the coefficients of standardized columns, but for those that Indicator marks.
	Standardize bool
	Indicator   []bool
	// Advance counts rows, which are gone over once for each step.
	Advance func(rows int64)
}

// Fit returns weights in the columns' own units. It overwrites the examples' rows.
func (r Regression) Fit(ctx context.Context, examples Examples) (Logistic, error) {
	scaling := examples.Standardize(r.Indicator)
	f := fit{Examples: examples, model: NewLogistic(r.Classes, examples.Width), advance: r.Advance}
	for range f.model.Weights.Rows() {
		for _, deviation := range scaling.Deviations {
			if r.Standardize {
				deviation = 1
			}
			f.penalties = append(f.penalties, 1/(r.C*deviation*deviation))
		}
		f.penalties = append(f.penalties, 0)
	}
	if err := f.minimize(ctx); err != nil {
		return Logistic{}, err
	}
	for i := range f.model.Weights.Rows() {
		weights := f.model.Weights.Row(i)
		floats.Div(weights[:examples.Width], scaling.Deviations)
		weights[examples.Width] -= floats.Dot(weights[:examples.Width], scaling.Means)
	}
	f.model.centerIntercepts()
	return f.model, nil
}

// centerIntercepts picks, among the intercepts that give the same probabilities, those that sum to 0.
func (l Logistic) centerIntercepts() {
	if l.Implicit() > 0 {
		return
	}
	last := l.Weights.Width - 1
	mean := floats.Sum(l.Weights.column(last)) / float64(l.Classes)
	for class := range l.Classes {
		l.Weights.Row(class)[last] -= mean
	}
}

type fit struct {
	Examples
	model     Logistic
	penalties []float64
	advance   func(int64)
}

// slope is the loss at some weights, with its gradient and the upper triangle of its Hessian.
type slope struct {
	loss              float64
	gradient, hessian []float64
}

// minimize is Newton's method, which halves any step that gains too little.
func (f *fit) minimize(ctx context.Context) error {
	weights := f.model.Weights.Values
	here, err := f.slope(ctx)
	for steps := 0; err == nil && steps < maxNewtonSteps; {
		direction, ok := here.newtonStep()
		if !ok {
			break
		}
		promised, from, before := floats.Dot(direction, here.gradient), slices.Clone(weights), here.loss
		if promised <= settled*before {
			floats.Sub(weights, direction)
			return nil
		}
		for length := 1.0; err == nil && steps < maxNewtonSteps; length /= 2 {
			floats.AddScaledTo(weights, from, -length, direction)
			steps++
			if here, err = f.slope(ctx); here.loss <= before-length*promised/100 {
				break
			}
		}
	}
	if err != nil {
		return err
	}
	return ErrNoOptimum
}

func (s slope) newtonStep() ([]float64, bool) {
	n := len(s.gradient)
	for i := range n {
		s.hessian[i*n+i] *= 1 + damping
	}
	var factors mat.Cholesky
	if !factors.Factorize(mat.NewSymDense(n, s.hessian)) {
		return nil, false
	}
	// The only error left is a warning of poor conditioning, and steps are checked against the loss anyway.
	step := make([]float64, n)
	_ = factors.SolveVecTo(mat.NewVecDense(n, step), mat.NewVecDense(n, s.gradient))
	return step, floats.Dot(step, s.gradient) >= 0
}

func (f *fit) slope(ctx context.Context) (slope, error) {
	n := len(f.penalties)
	parts := make([]slope, partsOf(f.Rows()))
	for i := range parts {
		parts[i] = slope{gradient: make([]float64, n), hessian: make([]float64, n*n)}
	}
	err := inParts(ctx, f.Rows(), func(part, from, to int) { parts[part].loss += f.addRows(parts[part], from, to) })
	total := parts[0]
	for _, part := range parts[1:] {
		total.loss += part.loss
		floats.Add(total.gradient, part.gradient)
		floats.Add(total.hessian, part.hessian)
	}
	for i, w := range f.model.Weights.Values {
		total.loss += f.penalties[i] * w * w / 2
		total.gradient[i] += f.penalties[i] * w
		total.hessian[i*n+i] += f.penalties[i]
	}
	return total, err
}

// addRows adds to the gradient and the Hessian, and returns the rows' loss.
func (f *fit) addRows(s slope, from, to int) (loss float64) {
	n, width, first := len(s.gradient), f.Width+1, f.model.Implicit()
	logs, chances, x := make([]float64, f.model.Classes), make([]float64, f.model.Classes), make([]float64, width)
	x[f.Width] = 1
	for i := from; i < to; i++ {
		copy(x, f.Row(i))
		f.model.LogProbabilities(f.Row(i), logs)
		loss -= logs[f.Class[i]]
		for class := first; class < len(logs); class++ {
			chances[class] = math.Exp(logs[class])
		}
		for a := first; a < len(logs); a++ {
			// Expm1 keeps 1 - p accurate where p is nearly 1.
			rest, residual, start := -math.Expm1(logs[a]), chances[a], (a-first)*width
			if a == int(f.Class[i]) {
				residual = -rest
			}
			floats.AddScaled(s.gradient[start:start+width], residual, x)
			for j, xj := range x {
				if xj == 0 {
					continue
				}
				line := s.hessian[(start+j)*n:]
				floats.AddScaled(line[start+j:start+width], chances[a]*rest*xj, x[j:])
				for b := a + 1; b < len(logs); b++ {
					floats.AddScaled(line[(b-first)*width:][:width], -chances[a]*chances[b]*xj, x)
				}
			}
		}
	}
	f.advance(int64(to - from))
	return loss
}
