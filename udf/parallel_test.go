package udf

import (
	"errors"
	"testing"

	"bourse/guard"
)

func TestAPanicOnAnotherCoreIsAnError(t *testing.T) {
	if _, err := mapRows(t.Context(), 100, func(row int) int { return 1 / (row - 99) }); !errors.Is(err, guard.ErrInternal) {
		t.Errorf("got %v", err)
	}
	group, ctx := guard.WithContext(t.Context())
	group.Go(func() error { <-ctx.Done(); return nil })
	group.Go(func() error { panic("a bug") })
	if err := group.Wait(); !errors.Is(err, guard.ErrInternal) {
		t.Errorf("got %v", err)
	}
}
