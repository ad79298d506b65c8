package progress

import "testing"

func TestBoardShowsTheTaskThatSaysMost(t *testing.T) {
	var board Board
	ctx := Named(WithBoard(t.Context(), &board), "f")
	want := func(state string) {
		t.Helper()
		if got := board.String(); got != state {
			t.Errorf("got %q, want %q", got, state)
		}
	}
	whole := Start(ctx, 0, "")
	want("f")
	paths := Start(ctx, 100, "paths")
	rows := Start(ctx, 0, "rows")
	if err := paths.Expect(100); err != nil {
		t.Fatal(err)
	}
	paths.Add(75)
	rows.Add(3)
	want("f: 37% (75 of 200 paths)")
	paths.End()
	want("f: 3 rows")
	rows.End()
	whole.End()
	want("")
}
