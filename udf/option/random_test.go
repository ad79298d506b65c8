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

type xoshiro [4]uint32

func (s *xoshiro) next() uint32 {
	word, shifted := bits.RotateLeft32(s[0]+s[3], 7)+s[0], s[1]<<9
	s[2] ^= s[0]
	s[3] ^= s[1]
	s[1] ^= s[2]
	s[0] ^= s[3]
	s[2] ^= shifted
	s[3] = bits.RotateLeft32(s[3], 11)
	return word
}

// referenceNormals are the kernels' draws for a path in double precision, with the standard library's functions.
func referenceNormals(seed uint64, path int64, steps int) []float64 {
	stream := xoshiro(philox([4]uint32{uint32(path), uint32(path >> 32)}, [2]uint32{uint32(seed), uint32(seed >> 32)}))
	normals := make([]float64, 0, steps+1)
	for len(normals) < steps {
		x, y := stream.next(), stream.next()
		radius := math.Sqrt(-2 * math.Log(float64(float32(x>>1|1))/(1<<31)))
		across, along := math.Sincos(float64(int32(y)) / (1 << 31) * math.Pi / 4)
		if y&1 != 0 {
			along = -along
		}
		if y&2 != 0 {
			along, across = across, along
		}
		normals = append(normals, radius*along, radius*across)
	}
	return normals[:steps]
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

// The expected words are those of its authors' C code.
func TestReferenceXoshiro(t *testing.T) {
	stream := xoshiro{1, 2, 3, 4}
	for i, want := range []uint32{641, 1573767, 3222811527, 3517856514, 836907274, 4247214768} {
		if got := stream.next(); got != want {
			t.Errorf("word %d is %d, want %d", i, got, want)
		}
	}
}

func TestDrawsMatchReference(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel) {
		for i := range 100 {
			seed, first := uint64(i)*0x9E3779B97F4A7C15, int64(i*i*i)*10001*tilePaths
			normals := make([][tilePaths]float32, i+1)
			k.draw(seed, first, normals)
			for path := range tilePaths {
				for step, want := range referenceNormals(seed, first+int64(path), len(normals)) {
					if got := normals[step][path]; !(math.Abs(float64(got)-want) <= 4e-7*math.Abs(want)) {
						t.Fatalf("tile %d, step %d, path %d: got %v, want %v", i, step, path, got, want)
					}
				}
			}
		}
	})
}

func TestDrawsAreNormalIntoTheTails(t *testing.T) {
	const tiles, steps = 60_000, 36
	k, _ := findKernel("")
	var counts [22]int // half a deviation each, with all past 5 in the outermost
	normals := make([][tilePaths]float32, steps)
	for tile := range int64(tiles) {
		k.draw(7, tile*tilePaths, normals)
		for step := range normals {
			for _, z := range &normals[step] {
				counts[min(max(int(2*float64(z)+11), 0), 21)]++
			}
		}
	}
	below := 0.0
	for bin, got := range counts {
		above := normalBelow(float64(bin-10) / 2)
		if bin == len(counts)-1 {
			above = 1
		}
		if want := (above - below) * tiles * tilePaths * steps; math.Abs(float64(got)-want) > 4*math.Sqrt(want) {
			t.Errorf("%v draws from %v, want about %.0f", got, float64(bin-11)/2, want)
		}
		below = above
	}
}

// draws names those of one step of consecutive paths.
type draws struct {
	seed  uint64
	first int64
	step  int
}

// octiles says which of 8 equally likely ranges each draw is in.
func (d draws) octiles(count int) (octiles []int) {
	k, _ := findKernel("")
	normals := make([][tilePaths]float32, d.step+1)
	for first := d.first / tilePaths * tilePaths; len(octiles) < count+tilePaths; first += tilePaths {
		k.draw(d.seed, first, normals)
		for _, z := range &normals[d.step] {
			octiles = append(octiles, int(8*normalBelow(float64(z))))
		}
	}
	return octiles[d.first%tilePaths:][:count]
}

// Pearson's test on the joint distribution sees dependence in size as well as in sign.
func TestStreamsAreIndependent(t *testing.T) {
	const count, cells = 1 << 19, 8 * 8 * 8
	for name, three := range map[string][3]draws{
		"a pair and the next step": {{1, 0, 0}, {1, 0, 1}, {1, 0, 2}},
		"radii":                    {{1, 0, 0}, {1, 0, 2}, {1, 0, 4}},
		"distant steps":            {{1, 0, 1}, {1, 0, 35}, {1, 0, 64}},
		"neighbouring paths":       {{1, 0, 0}, {1, 1, 0}, {1, 2, 0}},
		"lanes and tiles":          {{1, 0, 5}, {1, 16, 5}, {1, tilePaths, 5}},
		"paths past 32 bits":       {{1, 0, 0}, {1, 1 << 32, 0}, {1, 1 << 33, 0}},
		"neighbouring seeds":       {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}},
		"seeds past 32 bits":       {{1, 0, 3}, {1 + 1<<32, 0, 3}, {1 + 1<<63, 0, 3}},
		"seed for path or step":    {{2, 0, 0}, {1, 1, 0}, {1, 0, 2}},
	} {
		var seen [cells]float64
		a, b, c := three[0].octiles(count), three[1].octiles(count), three[2].octiles(count)
		for i := range count {
			seen[a[i]*64+b[i]*8+c[i]]++
		}
		chiSquare := 0.0
		for _, got := range seen {
			chiSquare += (got - count/cells) * (got - count/cells) / (count / cells)
		}
		if math.Abs(chiSquare-(cells-1)) > 4.5*math.Sqrt(2*cells) {
			t.Errorf("%s: chi-square is %.0f on %d degrees of freedom", name, chiSquare, cells-1)
		}
	}
}
