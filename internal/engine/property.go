package engine

// Property is something that can be said of an input: a fact that holds or not, or a quantity.
type Property struct {
	// English is a clause for a fact ("R is greater than C"), and a noun for a quantity ("the number of walls").
	English string
	// Korean is, for a fact, a clause that ends in a regular stem ("R이 C보다 크"), to which an ending
	// is added. For a quantity it is a subject with its particle ("벽의 수가").
	Korean     string
	IsQuantity bool
	// IsIncidental marks one that is more often a side effect of the true circumstances than they
	// themselves, as a product of two fields is. It is claimed only on stronger evidence.
	IsIncidental bool
}

// Properties is a list of properties, with the way to measure each on a T. The zero value is empty.
type Properties[T any] struct {
	List     []Property
	measures []func(T) float64
}

// Fact adds a property that holds or does not. Its opposite is a fact of its own, where that is worth saying.
func (p *Properties[T]) Fact(english, korean string, holds func(T) bool) {
	p.List = append(p.List, Property{English: english, Korean: korean})
	p.measures = append(p.measures, func(subject T) float64 {
		if holds(subject) {
			return 1
		}
		return 0
	})
}

// Quantity adds a number. It is NaN where an input has no such number.
func (p *Properties[T]) Quantity(english, korean string, of func(T) float64) {
	p.List = append(p.List, Property{English: english, Korean: korean, IsQuantity: true})
	p.measures = append(p.measures, of)
}

// Incidental marks the properties that add adds.
func (p *Properties[T]) Incidental(add func()) {
	first := len(p.List)
	add()
	for i := first; i < len(p.List); i++ {
		p.List[i].IsIncidental = true
	}
}

// Count is Quantity for a whole number that every input has.
func (p *Properties[T]) Count(english, korean string, of func(T) int) {
	p.Quantity(english, korean, func(subject T) float64 { return float64(of(subject)) })
}

// Measure gives the value of each property, which is 1 or 0 for a fact.
func (p *Properties[T]) Measure(subject T) []float64 {
	values := make([]float64, len(p.measures))
	for i, measure := range p.measures {
		values[i] = measure(subject)
	}
	return values
}
