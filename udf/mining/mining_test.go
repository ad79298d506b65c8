package mining

import (
	"context"
	"errors"
	"reflect"
	"runtime"
	"slices"
	"testing"
)

func noisyExamples() Examples {
	random, e := newRandom(7, 0), Examples{Matrix: Matrix{Width: 2}}
	for i := range 5 * minPartRows {
		e.Values = append(e.Values, random.NormFloat64()+float64(3*(i%3)), 1e3*random.NormFloat64())
		e.Class = append(e.Class, int32(i%3))
	}
	return e
}

// jobs give their results as numbers, and call step as they go.
var jobs = map[string]func(ctx context.Context, step func(int64)) ([]float64, error){
	"kmeans": func(ctx context.Context, step func(int64)) ([]float64, error) {
		c, err := KMeans{K: 4, Starts: 2, MaxIterations: 30, Step: func() { step(1) }}.Fit(ctx, noisyExamples().Matrix)
		if err != nil {
			return nil, err
		}
		return append(c.Centers.Values, c.Inertia), nil
	},
	"forest": func(ctx context.Context, step func(int64)) ([]float64, error) {
		e := noisyExamples()
		scores := make([]float64, e.Rows())
		return scores, Forest{Trees: 20, SampleSize: 256}.Score(ctx, e.Matrix, scores, step)
	},
	"z": func(ctx context.Context, step func(int64)) ([]float64, error) {
		e := noisyExamples()
		scores := make([]float64, e.Rows())
		return scores, RobustZ(ctx, e.Matrix, scores, make([]int32, e.Rows()), step)
	},
	"logistic": func(ctx context.Context, step func(int64)) ([]float64, error) {
		model, err := Regression{Classes: 3, C: 1, Advance: step}.Fit(ctx, noisyExamples())
		return model.Weights.Values, err
	},
}

func TestThreadsChangeNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for name, job := range jobs {
		var results [2][]float64
		for i, threads := range []int{1, 7} {
			runtime.GOMAXPROCS(threads)
			var err error
			if results[i], err = job(t.Context(), func(int64) {}); err != nil {
				t.Fatal(name, err)
			}
		}
		if !reflect.DeepEqual(results[0], results[1]) {
			t.Errorf("%s depends on the number of threads", name)
		}
	}
}

func TestCancelledMidway(t *testing.T) {
	for name, job := range jobs {
		ctx, cancel := context.WithCancel(t.Context())
		if _, err := job(ctx, func(int64) { cancel() }); !errors.Is(err, context.Canceled) {
			t.Errorf("%s gave %v", name, err)
		}
		cancel()
	}
}

func TestMedianAgreesWithASort(t *testing.T) {
	random := newRandom(1, 0)
	for range 2000 {
		values := make([]float64, 1+random.IntN(40))
		for i := range values {
			values[i] = float64(random.IntN(12))
		}
		sorted := slices.Sorted(slices.Values(values))
		if got, want := median(values), (sorted[(len(sorted)-1)/2]+sorted[len(sorted)/2])/2; got != want {
			t.Fatalf("the median of %v is %v, not %v", sorted, want, got)
		}
	}
}

func TestHoldOutTakesAShareOfEachClass(t *testing.T) {
	e := Examples{Matrix: Matrix{Width: 1}}
	for i := range 101 {
		e.Values, e.Class = append(e.Values, float64(i)), append(e.Class, int32(i/90+i/100))
	}
	all := slices.Clone(e.Values)
	train, test := e.HoldOut(3, 0.6, 1)
	var counts [3]int
	for _, class := range test.Class {
		counts[class]++
	}
	if counts != [3]int{54, 6, 0} {
		t.Errorf("held out %v", counts)
	}
	if got := slices.Sorted(slices.Values(slices.Concat(train.Values, test.Values))); !slices.Equal(got, all) {
		t.Errorf("the two sides hold %v", got)
	}
}
