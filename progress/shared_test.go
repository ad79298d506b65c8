package progress

import "testing"

func TestSharedTaskShowsWhileAnyWorkerIsAtIt(t *testing.T) {
	var board Board
	ctx := WithBoard(t.Context(), &board)
	shared, err := SimulateShared(ctx, 10)
	if err != nil {
		t.Fatal(err)
	}
	expect := func(want string) {
		t.Helper()
		if got := board.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	shared.Join(ctx).Add(1)
	shared.Join(ctx).Add(2)
	shared.Leave()
	expect("30% (3 of 10 paths)")
	shared.Leave()
	expect("")
	shared.Join(ctx).Add(4)
	expect("70% (7 of 10 paths)")
}
