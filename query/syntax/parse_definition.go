package syntax

import "bourse/plan/value"

func (p *parser) definition() Definition {
	p.unexpected()
	return nil
}

func (p *parser) columnType(string) value.Type { return p.castType() }
