package outbound

import (
	"net/http"
	"reflect"
	"testing"
)

func TestAddHeaders(t *testing.T) {
	got := http.Header{}
	err := AddHeaders(got, "\nx-key: a:b\r\n  Accept : text/csv\n")
	if want := (http.Header{"X-Key": {"a:b"}, "Accept": {"text/csv"}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	for _, bad := range []string{"no colon", ": nameless", `{"X-Key": "a"}`, "X Key: a", "X-Key: a\rb"} {
		if AddHeaders(http.Header{}, bad) == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}
