//go:build services

package portal

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience bounds each wait. Only a failing test uses it up.
const patience = 30 * time.Second

// tab drives one page. Each method first waits for the element that it needs.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// quoted writes a text as JavaScript.
func quoted(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

// shown is JavaScript for the visible elements that match a CSS selector.
func shown(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%s)].filter(e => e.checkVisibility())", quoted(selector))
}

// holding is JavaScript for the first of those with a text in it.
func holding(selector, text string) string {
	return fmt.Sprintf("%s.find(e => !e.disabled && e.textContent.includes(%s))", shown(selector), quoted(text))
}

// control is JavaScript for the input whose name, aria-label or label is given.
func control(label string) string {
	return fmt.Sprintf("%s.find(e => [e.name, e.ariaLabel, e.labels[0]?.firstChild.textContent.trim()].includes(%s))",
		shown("input, select, textarea"), quoted(label))
}

func (p *tab) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	p.check(chromedp.Do(p.ctx, actions...))
}

// evaluate returns the value of JavaScript, or of the promise that it makes.
func evaluate[T any](p *tab, script string) T {
	p.t.Helper()
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	p.check(err)
	return result
}

// once waits until a JavaScript expression is truthy, and then runs statements that know its value as found.
func (p *tab) once(condition, statements string) {
	p.t.Helper()
	script := fmt.Sprintf(`(async () => {
		for (const end = performance.now() + %d; performance.now() < end; await new Promise(requestAnimationFrame)) {
			const found = %s;
			if (found) { %s; return true; }
		}
		return false;
	})()`, patience.Milliseconds(), condition, statements)
	if !evaluate[bool](p, script) {
		p.screenshot("failed")
		p.t.Fatalf("waited in vain for %s\nThe page says:\n%s", condition, evaluate[string](p, "document.body.innerText"))
	}
}

// until waits for a JavaScript expression to be truthy.
func (p *tab) until(condition string) {
	p.t.Helper()
	p.once(condition, "")
}

// await waits for an element with a text in it, which may be empty.
func (p *tab) await(selector, text string) {
	p.t.Helper()
	p.until(holding(selector, text))
}

// awaitGone waits until no element has the text.
func (p *tab) awaitGone(selector, text string) {
	p.t.Helper()
	p.until("!" + holding(selector, text))
}

// texts returns what each visible element that matches says now.
func (p *tab) texts(selector string) []string {
	p.t.Helper()
	return evaluate[[]string](p, shown(selector)+".map(e => e.textContent)")
}

// click clicks the first enabled element with a text in it.
func (p *tab) click(selector, text string) {
	p.t.Helper()
	p.once(holding(selector, text), `found.focus(); found.dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true}))`)
}

// press clicks a button or a link.
func (p *tab) press(text string) {
	p.t.Helper()
	p.click("button, a", text)
}

// fill sets an input, or chooses an option by its value.
func (p *tab) fill(label, value string) {
	p.t.Helper()
	ready := fmt.Sprintf("[%s].find(e => e && (!e.options || [...e.options].some(o => o.value === %s)))", control(label), quoted(value))
	p.once(ready, fmt.Sprintf(`found.focus(); found.value = %s;
		for (const type of ["input", "change"]) found.dispatchEvent(new Event(type, {bubbles: true}))`, quoted(value)))
}

// keys types into whatever has the focus.
func (p *tab) keys(keys string, modifiers ...chromedp.Modifier) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// goTo changes the route without loading the page again.
func (p *tab) goTo(route string) {
	p.t.Helper()
	p.once("true", "location.hash = "+quoted(route))
}

// screenshot saves a picture of the page, if BOURSE_SCREENSHOTS asks for them.
func (p *tab) screenshot(name string) {
	p.t.Helper()
	directory := os.Getenv("BOURSE_SCREENSHOTS")
	if directory == "" {
		return
	}
	picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	p.check(err)
	p.check(os.MkdirAll(directory, 0o755))
	p.check(os.WriteFile(filepath.Join(directory, filepath.Base(p.t.Name())+"-"+name+".png"), picture, 0o644))
}
