package builtin

// MySQL and DuckDB both use the C library's functions, from which Go's differ in the last digit.

// #cgo LDFLAGS: -lm
// #include <math.h>
import "C"

var libm = map[string]func(float64) float64{
	"exp":   func(x float64) float64 { return float64(C.exp(C.double(x))) },
	"ln":    func(x float64) float64 { return float64(C.log(C.double(x))) },
	"log2":  func(x float64) float64 { return float64(C.log2(C.double(x))) },
	"log10": func(x float64) float64 { return float64(C.log10(C.double(x))) },
	"sin":   func(x float64) float64 { return float64(C.sin(C.double(x))) },
	"cos":   func(x float64) float64 { return float64(C.cos(C.double(x))) },
	"tan":   func(x float64) float64 { return float64(C.tan(C.double(x))) },
	"asin":  func(x float64) float64 { return float64(C.asin(C.double(x))) },
	"acos":  func(x float64) float64 { return float64(C.acos(C.double(x))) },
	"atan":  func(x float64) float64 { return float64(C.atan(C.double(x))) },
}

func libmPow(x, y float64) float64 { return float64(C.pow(C.double(x), C.double(y))) }

func libmAtan2(y, x float64) float64 { return float64(C.atan2(C.double(y), C.double(x))) }
