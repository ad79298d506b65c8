package mining

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// HoldOut sets apart a share of each class's rows, at random, and leaves each class at least one. It reuses e's memory.
func (e Examples) HoldOut(classes int, share float64, seed uint64) (train, test Examples) {
	left, wanted := make([]int, classes), make([]int, classes)
	for _, class := range e.Class {
		left[class]++
	}
	for class, rows := range left {
		wanted[class] = min(int(math.Round(share*float64(rows))), rows-1)
	}
	train, test = Examples{Matrix: e.Slice(0, 0), Class: e.Class[:0]}, Examples{Matrix: Matrix{Width: e.Width}}
	random := newRandom(seed, 0)
	for i, class := range e.Class {
		side := &train
		if random.IntN(left[class]) < wanted[class] {
			side = &test
			wanted[class]--
		}
		left[class]--
		side.Values, side.Class = append(side.Values, e.Row(i)...), append(side.Class, class)
	}
	return train, test
}

// Metrics say how well a model tells the classes of some rows. One that would divide by zero is NaN.
type Metrics struct {
	Accuracy, LogLoss float64
	Classes           []ClassMetrics
}

// ClassMetrics are those of one class against the rest.
type ClassMetrics struct {
	// Rows are of the class, Predicted were said to be, and Correct are both.
	Rows, Predicted, Correct float64
	// AUC is the chance that a row of the class ranks above one of another. A tie counts as half.
	AUC float64
}

// Precision is the share of those said to be of the class that are.
func (c ClassMetrics) Precision() float64 { return c.Correct / c.Predicted }

// Recall is the share of the class that was found.
func (c ClassMetrics) Recall() float64 { return c.Correct / c.Rows }

// F1 is the harmonic mean of precision and recall.
func (c ClassMetrics) F1() float64 { return 2 * c.Correct / (c.Rows + c.Predicted) }

// Measure tries the model on some examples.
func (l Logistic) Measure(ctx context.Context, examples Examples) (Metrics, error) {
	rows := examples.Rows()
	logs, predicted := Matrix{Width: l.Classes, Values: make([]float64, rows*l.Classes)}, make([]int32, rows)
	err := inParts(ctx, rows, func(_, from, to int) {
		for i := from; i < to; i++ {
			predicted[i] = int32(l.LogProbabilities(examples.Row(i), logs.Row(i)))
		}
	})
	if err != nil {
		return Metrics{}, err
	}
	m, losses, correct := Metrics{Classes: make([]ClassMetrics, l.Classes)}, make([]float64, rows), 0.0
	for i, class := range examples.Class {
		losses[i] = -logs.Row(i)[class]
		m.Classes[class].Rows++
		m.Classes[predicted[i]].Predicted++
		if predicted[i] == class {
			m.Classes[class].Correct++
			correct++
		}
	}
	m.Accuracy, m.LogLoss = correct/float64(rows), floats.SumCompensated(losses)/float64(rows)
	return m, Each(ctx, l.Classes, func(class int) error {
		m.Classes[class].AUC = areaUnderCurve(logs.column(class), examples.Class, int32(class))
		return nil
	})
}

func areaUnderCurve(scores []float64, classes []int32, positive int32) float64 {
	var inside, outside []float64
	for i, score := range scores {
		if classes[i] == positive {
			inside = append(inside, score)
		} else {
			outside = append(outside, score)
		}
	}
	slices.Sort(inside)
	slices.Sort(outside)
	var below, notAbove, halves int
	for _, score := range inside {
		for below < len(outside) && outside[below] < score {
			below++
		}
		for notAbove < len(outside) && outside[notAbove] <= score {
			notAbove++
		}
		halves += below + notAbove
	}
	return float64(halves) / float64(2*len(inside)*len(outside))
}
