package usage

import (
	"sync"
	"time"
)

// Hours counts towards MySQL's hourly limits, from an account's first use. As in MySQL, a restart forgets the counts.
// Its zero value is ready for concurrent use.
type Hours[Account comparable] struct {
	lock  sync.Mutex
	hours map[Account]*hour
}

type hour struct {
	ends time.Time
	used map[Resource]int64
}

// Take counts one of each resource. If one of them is used up, it counts nothing and returns that one.
func (h *Hours[Account]) Take(account Account, limits Limits, now time.Time, resources ...Resource) (spent Resource, ok bool) {
	h.lock.Lock()
	defer h.lock.Unlock()
	current := h.hours[account]
	if current == nil || !now.Before(current.ends) {
		if h.hours == nil {
			h.hours = map[Account]*hour{}
		}
		current = &hour{ends: now.Add(time.Hour), used: map[Resource]int64{}}
		h.hours[account] = current
	}
	for _, resource := range resources {
		if limit, limited := limits[resource]; limited && current.used[resource] >= limit {
			return resource, false
		}
	}
	for _, resource := range resources {
		current.used[resource]++
	}
	return "", true
}

// Used returns a count, and when it starts again. That is the zero time if no hour is under way.
func (h *Hours[Account]) Used(account Account, resource Resource, now time.Time) (used int64, ends time.Time) {
	h.lock.Lock()
	defer h.lock.Unlock()
	if current := h.hours[account]; current != nil && now.Before(current.ends) {
		return current.used[resource], current.ends
	}
	return 0, time.Time{}
}

// Reset starts one account's counts again.
func (h *Hours[Account]) Reset(account Account) {
	h.lock.Lock()
	defer h.lock.Unlock()
	delete(h.hours, account)
}

// ResetAll starts every count again.
func (h *Hours[Account]) ResetAll() {
	h.lock.Lock()
	defer h.lock.Unlock()
	clear(h.hours)
}
