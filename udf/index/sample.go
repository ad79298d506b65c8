package index

// Sampler thins rows to a grid of times. It gives the index as it stands at each grid time t, provided that there was
// a row since the grid time before t.
type Sampler struct {
	// Ceiling returns the first grid time that is not before time.
	Ceiling func(time int64) int64
	Emit    func(Row) error

	held    Row
	holding bool
}

// Add takes the next row.
func (s *Sampler) Add(row Row) error {
	if !s.holding || row.Time > s.held.Time {
		if err := s.Flush(); err != nil {
			return err
		}
		s.held.Time = s.Ceiling(row.Time)
	}
	row.Time = s.held.Time
	s.held, s.holding = row, true
	return nil
}

// Flush emits the row that is held back, if there is one.
func (s *Sampler) Flush() error {
	if !s.holding {
		return nil
	}
	s.holding = false
	return s.Emit(s.held)
}

// Pause emits the row that is held back if no row from a time on can replace it, and otherwise returns it, for Add to take again.
func (s *Sampler) Pause(time int64) (*Row, error) {
	if s.holding && s.held.Time >= time {
		return &s.held, nil
	}
	return nil, s.Flush()
}
