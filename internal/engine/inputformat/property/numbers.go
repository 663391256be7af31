package property

import (
	"math"
	"math/big"
	"slices"

	"github.com/airjudge/airjudge/internal/engine/inputformat/expr"
)

func number(r reading) float64 {
	if n, fits := r.Value.Int64(); fits {
		return float64(n)
	}
	rounded, _ := r.Value.Rat().Float64()
	return rounded
}

// whole is exact, where number is not. It drops any fraction.
func whole(r reading) *big.Int {
	if n, fits := r.Value.Int64(); fits {
		return big.NewInt(n)
	}
	return new(big.Int).Quo(r.Value.Rat().Num(), r.Value.Rat().Denom())
}

func sum(readings []reading) float64 {
	total := 0.0
	for _, r := range readings {
		total += number(r)
	}
	return total
}

func wholeSum(readings []reading) *big.Int {
	total := new(big.Int)
	for _, r := range readings {
		total.Add(total, whole(r))
	}
	return total
}

func isMultiple(n, of *big.Int) bool { return of.Sign() != 0 && new(big.Int).Rem(n, of).Sign() == 0 }

func isOdd(r reading) bool { return whole(r).Bit(0) == 1 }

// addSigns adds what may be true of any one number.
func (s *Set) addSigns(f field) {
	s.some(f, "is negative", "음수이", func(r reading) bool { return number(r) < 0 })
	s.some(f, "is 0", "0이", func(r reading) bool { return number(r) == 0 })
	s.some(f, "is positive", "양수이", func(r reading) bool { return number(r) > 0 })
	s.some(f, "is not 0", "0이 아니", func(r reading) bool { return number(r) != 0 })
	if f.kind == expr.Real {
		s.some(f, "is not a whole number", "정수가 아니", func(r reading) bool { return !r.Value.Rat().IsInt() })
	}
	s.Incidental(func() { s.addSpecialValues(f) })
}

func (s *Set) addSpecialValues(f field) {
	s.some(f, "is 1", "1이", func(r reading) bool { return number(r) == 1 })
	if s.source.HasBounds {
		s.some(f, "is as large as it may be", "허용된 최댓값이", func(r reading) bool { return expr.Compare(r.Value, r.Max) == 0 })
		s.some(f, "is as small as it may be", "허용된 최솟값이", func(r reading) bool { return expr.Compare(r.Value, r.Min) == 0 })
	}
	if f.kind == expr.Real {
		s.some(f, "is a whole number", "정수이", func(r reading) bool { return r.Value.Rat().IsInt() })
		return
	}
	s.some(f, "ends in 0", "0으로 끝나", func(r reading) bool { return isMultiple(whole(r), big.NewInt(10)) })
	s.some(f, "is a power of two", "2의 거듭제곱이", func(r reading) bool {
		n := whole(r)
		return n.Sign() > 0 && int(n.TrailingZeroBits()) == n.BitLen()-1
	})
}

// addDivisors adds a whole number's parity, and whether it is a square or a prime.
func (s *Set) addDivisors(f field) {
	if f.kind != expr.Integer {
		return
	}
	s.some(f, "is odd", "홀수이", isOdd)
	s.some(f, "is even", "짝수이", func(r reading) bool { return !isOdd(r) })
	s.some(f, "is a perfect square", "제곱수이", func(r reading) bool {
		n := whole(r)
		if n.Sign() < 0 {
			return false
		}
		root := new(big.Int).Sqrt(n)
		return root.Mul(root, root).Cmp(n) == 0
	})
	if !f.isList {
		s.some(f, "is prime", "소수이", func(r reading) bool {
			n, fits := r.Value.Int64()
			return fits && big.NewInt(n).ProbablyPrime(0)
		})
	}
}

// addNumber is for a field that an input has once.
func (s *Set) addNumber(f field) {
	s.most(f, f.english, f.korean+"이", number)
	s.addSigns(f)
	s.addDivisors(f)
	s.some(f, "is more than 1", "1보다 크", func(r reading) bool { return number(r) > 1 })
}

// addNumbers is for a list.
func (s *Set) addNumbers(f field) {
	en := f.english
	ko := f.korean
	s.addSigns(f)
	all := func(english, korean string, matches func(float64) bool) {
		s.list(f, en+" are all "+english, ko+"이 모두 "+korean, func(list []reading) bool {
			return every(list, func(r reading) bool { return matches(number(r)) })
		})
	}
	all("negative", "음수이", func(n float64) bool { return n < 0 })
	all("0", "0이", func(n float64) bool { return n == 0 })
	all("0 or less", "0 이하이", func(n float64) bool { return n <= 0 })
	all("positive", "양수이", func(n float64) bool { return n > 0 })
	all("0 or more", "0 이상이", func(n float64) bool { return n >= 0 })
	s.addRepeats(f)
	s.addOrder(f)
	s.Count("the count of "+en, ko+"의 개수가", func(in *subject) int { return len(f.in(in)) })
	s.most(f, "the largest of "+en, ko+" 중 최댓값이", number)
	s.least(f, "the smallest of "+en, ko+" 중 최솟값이", number)
	s.most(f, "the largest absolute value among "+en, ko+"의 절댓값 중 최댓값이", func(r reading) float64 { return math.Abs(number(r)) })
	s.Incidental(func() { s.addFinerPoints(f) })
}

func (s *Set) addFinerPoints(f field) {
	en := f.english
	ko := f.korean
	s.addDivisors(f)
	s.addExtreme(f, phrase{"largest", "최댓값"}, func(list []reading) reading { return slices.MaxFunc(list, compare) })
	s.addExtreme(f, phrase{"smallest", "최솟값"}, func(list []reading) reading { return slices.MinFunc(list, compare) })
	s.list(f, "the first of "+en+" is not 0", ko+" 중 첫 값이 0이 아니", func(list []reading) bool { return number(list[0]) != 0 })
	s.list(f, "the last of "+en+" is not 0", ko+" 중 마지막 값이 0이 아니", func(list []reading) bool { return number(list[len(list)-1]) != 0 })
	s.list(f, "the sum of "+en+" is negative", ko+"의 합이 음수이", func(list []reading) bool { return sum(list) < 0 })
	if f.kind == expr.Integer {
		s.list(f, "the sum of "+en+" is odd", ko+"의 합이 홀수이", func(list []reading) bool { return wholeSum(list).Bit(0) == 1 })
		s.list(f, "the sum of "+en+" is even", ko+"의 합이 짝수이", func(list []reading) bool { return wholeSum(list).Bit(0) == 0 })
		s.list(f, "the mean of "+en+" is not a whole number", ko+"의 평균이 정수가 아니", func(list []reading) bool {
			return !isMultiple(wholeSum(list), big.NewInt(int64(len(list))))
		})
	}
	s.Quantity("the sum of "+en, ko+"의 합이", func(in *subject) float64 { return sum(f.in(in)) })
	s.Quantity("the sum of the absolute values of "+en, ko+"의 절댓값의 합이", func(in *subject) float64 {
		return extreme(f.in(in), func(r reading) float64 { return math.Abs(number(r)) }, func(a, b float64) float64 { return a + b })
	})
}

// addExtreme adds where in a list its largest, or its smallest, stands.
func (s *Set) addExtreme(f field, name phrase, find func([]reading) reading) {
	add := func(english, korean string, holds func(places []int, last int) bool) {
		s.list(f, "the "+name.english+" of "+f.english+" "+english, f.korean+" 중 "+name.korean+"이 "+korean, func(list []reading) bool {
			best := find(list)
			var places []int
			for i, r := range list {
				if compare(r, best) == 0 {
					places = append(places, i)
				}
			}
			return holds(places, len(list)-1)
		})
	}
	add("occurs more than once", "두 번 이상 나오", func(places []int, _ int) bool { return len(places) > 1 })
	add("comes first", "맨 앞에 있", func(places []int, _ int) bool { return places[0] == 0 })
	add("comes last", "맨 뒤에 있", func(places []int, last int) bool { return places[len(places)-1] == last })
	add("does not come first", "맨 앞에 있지 않", func(places []int, _ int) bool { return places[0] != 0 })
	add("does not come last", "맨 뒤에 있지 않", func(places []int, last int) bool { return places[len(places)-1] != last })
}
