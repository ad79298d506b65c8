package web

import (
	"context"
	"maps"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"bourse/catalog"
)

const (
	requestsPerSecond, requestBurst         = 200, 1000
	failedLoginsPerSecond, failedLoginBurst = 0.2, 10
	queriesPerAccount                       = 16
	longestQueue                            = 30 * time.Second
)

// throttle gives each key an allowance, which grows back at a steady rate.
type throttle struct {
	perSecond rate.Limit
	burst     int

	lock       sync.Mutex
	allowances map[string]*rate.Limiter
	swept      time.Time
}

func newThrottle(perSecond rate.Limit, burst int) *throttle {
	return &throttle{perSecond: perSecond, burst: burst, allowances: map[string]*rate.Limiter{}}
}

// spend takes one from the key's allowance, if it has any left.
func (t *throttle) spend(key string) bool {
	t.lock.Lock()
	defer t.lock.Unlock()
	if time.Since(t.swept) > time.Minute {
		maps.DeleteFunc(t.allowances, func(_ string, left *rate.Limiter) bool { return left.Tokens() >= float64(t.burst) })
		t.swept = time.Now()
	}
	if t.allowances[key] == nil {
		t.allowances[key] = rate.NewLimiter(t.perSecond, t.burst)
	}
	return t.allowances[key].Allow()
}

// wait returns how long the key has to wait before it can spend.
func (t *throttle) wait(key string) time.Duration {
	t.lock.Lock()
	defer t.lock.Unlock()
	left := t.allowances[key]
	if left == nil {
		return 0
	}
	return time.Duration(max(0, 1-left.Tokens()) / float64(t.perSecond) * float64(time.Second))
}

func clientAddress(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	return peer.Addr().Unmap().WithZone("")
}

// clientNetwork is who a limit applies to. With IPv6, one machine may have a whole /64.
func clientNetwork(r *http.Request) string {
	address := clientAddress(r)
	return netip.PrefixFrom(address, min(64, address.BitLen())).Masked().String()
}

// turns queues an account's queries, so that a dashboard of many tiles cannot use up max_connections.
type turns struct {
	queues registry[catalog.Account, chan struct{}]
}

func (t *turns) take(ctx context.Context, account catalog.Account) (release func(), err error) {
	queue, _ := t.queues.add(account, make(chan struct{}, queriesPerAccount))
	return enter(ctx, queue, tooMany(time.Second, "Too many queries at once: the limit is %d for an account", queriesPerAccount))
}

// enter waits for a place in the queue, and returns late if none comes free in time.
func enter(ctx context.Context, queue chan struct{}, late error) (release func(), err error) {
	select {
	case queue <- struct{}{}:
		return func() { <-queue }, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case <-time.After(longestQueue):
		return nil, late
	}
}
