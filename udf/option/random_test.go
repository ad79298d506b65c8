package option

import (
	"math"
	"math/bits"
	"testing"
)

func philox(c [4]uint32, key [2]uint32) [4]uint32 {
	for range 10 {
		high0, low0 := bits.Mul32(c[0], 0xD2511F53)
		high1, low1 := bits.Mul32(c[2], 0xCD9E8D57)
		c = [4]uint32{high1 ^ c[1] ^ key[0], low1, high0 ^ c[3] ^ key[1], low0}
		key[0] += 0x9E3779B9
		key[1] += 0xBB67AE85
	}
	return c
}

// referenceNormal is the kernels' draw in double precision, with the standard library's functions.
func referenceNormal(seed uint64, path int64, step int) float64 {
	counter := [4]uint32{uint32(path), uint32(path >> 32), uint32(step / groupSteps), 0}
	words := philox(counter, [2]uint32{uint32(seed), uint32(seed >> 32)})
	x, y := words[step&2], words[step&2+1]
	radius := math.Sqrt(-2 * math.Log(float64(float32(x>>1|1))/(1<<31)))
	sin, cos := math.Sincos(float64(int32(y)) / (1 << 31) * math.Pi / 4)
	if y&1 != 0 {
		cos = -cos
	}
	return radius * [2]float64{cos, sin}[(uint32(step)^y>>1)&1]
}

func eachKernel(t *testing.T, test func(t *testing.T, k kernel)) {
	for _, k := range kernels {
		t.Run(string(k.name), func(t *testing.T) {
			if !k.supported {
				t.Skip("this processor cannot run the kernel")
			}
			test(t, k)
		})
	}
}

// The expected words are the known answers that Random123 publishes.
func TestReferencePhilox(t *testing.T) {
	if got := philox([4]uint32{}, [2]uint32{}); got != [4]uint32{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8} {
		t.Errorf("zeros give %x", got)
	}
	got := philox([4]uint32{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, [2]uint32{0xa4093822, 0x299f31d0})
	if got != [4]uint32{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1} {
		t.Errorf("the digits of pi give %x", got)
	}
}

func TestDrawsMatchReference(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel) {
		for i := range 300 {
			seed, first := uint64(i)*0x9E3779B97F4A7C15, int64(i*i*i)*1001*tilePaths
			for step, draws := range k.draw(seed, first, i) {
				for path, got := range draws {
					want := referenceNormal(seed, first+int64(path), i*groupSteps+step)
					if !(math.Abs(float64(got)-want) <= 4e-7*math.Abs(want)) {
						t.Fatalf("tile %d, step %d, path %d: got %v, want %v", i, step, path, got, want)
					}
				}
			}
		}
	})
}

func TestDrawsAreNormalIntoTheTails(t *testing.T) {
	const tiles = 60_000
	k, _ := findKernel("")
	var counts [20]float64 // half a deviation each, from -5 to 5, with the rest in the outermost
	for tile := range int64(tiles) {
		for _, draws := range k.draw(7, tile*tilePaths, 0) {
			for _, z := range draws {
				counts[min(max(int(2*z+10), 0), 19)]++
			}
		}
	}
	below := 0.0
	for bin, got := range counts {
		above := normalBelow(float64(bin-9) / 2)
		if bin == len(counts)-1 {
			above = 1
		}
		if want := (above - below) * tiles * tilePaths * groupSteps; math.Abs(got-want) > 4*math.Sqrt(want) {
			t.Errorf("%v draws from %v, want about %.0f", got, float64(bin-10)/2, want)
		}
		below = above
	}
}
