package wire

import "time"

// User is one account.
type User struct {
	Name          string    `json:"name"`
	Role          string    `json:"role" doc:"user, admin or service."`
	DisplayName   string    `json:"display_name"`
	StudentNumber string    `json:"student_number"`
	Email         string    `json:"email"`
	Disabled      bool      `json:"disabled"`
	Confirmed     bool      `json:"confirmed" doc:"An admin or a roster made it, or an admin has vouched for it. A roster matches no other account."`
	CreatedAt     time.Time `json:"created_at"`
}

// NewUser signs up, or makes an account for someone else.
type NewUser struct {
	Name        string `json:"name" doc:"1 to 64 of a-z, 0-9, '.', '-' and '_'. Capitals are lowered."`
	Password    string `json:"password,omitempty" doc:"8 to 256 characters. An admin or a service may leave it out."`
	DisplayName string `json:"display_name,omitempty"`
	Role        string `json:"role,omitempty" enum:"user,admin,service" doc:"For admins only."`
}

// CreatedUser is a new account with its first token.
type CreatedUser struct {
	User
	Token string `json:"token" doc:"Shown only here."`
}

// UserPatch changes the fields that it gives.
type UserPatch struct {
	Role        *string `json:"role,omitempty" enum:"user,admin,service"`
	Disabled    *bool   `json:"disabled,omitempty" doc:"A disabled user cannot log in, and their tokens do not work."`
	DisplayName *string `json:"display_name,omitempty"`
	Confirmed   *bool   `json:"confirmed,omitempty" doc:"Vouches that the account is that of the student whom a roster lists under its name."`
	Name        *string `json:"name,omitempty" doc:"A new user name, which frees the old one. An account that is not confirmed loses a roster's details."`
}

// Password is a password that an admin sets, or that the server made.
type Password struct {
	Password string `json:"password,omitempty" doc:"Leave it out to have one made."`
}

// PasswordChange changes one's own password.
type PasswordChange struct {
	Current string `json:"current,omitempty" doc:"Not needed where the account has no password yet."`
	New     string `json:"new"`
}

// NewToken logs in. A request that already has a token may leave out name and password.
type NewToken struct {
	Name     string `json:"name,omitempty"`
	Password string `json:"password,omitempty"`
	Label    string `json:"label,omitempty" doc:"What the token is for."`
}

// Token describes a token or a browser's session.
type Token struct {
	ID        string     `json:"id"`
	Label     string     `json:"label"`
	Kind      string     `json:"kind" doc:"api, session or setting."`
	Current   bool       `json:"current" doc:"Whether this request came with it."`
	CreatedAt time.Time  `json:"created_at"`
	ExpiresAt *time.Time `json:"expires_at"`
}

// CreatedToken is a new token with its secret.
type CreatedToken struct {
	ID    string `json:"id"`
	Token string `json:"token" doc:"Shown only here."`
}

// RosterOptions say how to read a roster.
type RosterOptions struct {
	Encoding string `query:"encoding" maxLength:"40" doc:"For a CSV that is not Unicode: euc-kr for Korean Excel."`
	DryRun   bool   `query:"dry_run" doc:"Check only, and change nothing."`
}

// Roster is what importing a roster did.
type Roster struct {
	Students []RosterStudent `json:"students"`
	Warnings []Finding       `json:"warnings"`
}

// RosterStudent is one row of a roster.
type RosterStudent struct {
	Name          string  `json:"name"`
	DisplayName   string  `json:"display_name"`
	StudentNumber string  `json:"student_number"`
	Email         string  `json:"email"`
	Section       string  `json:"section" doc:"It is kept only where the roster is imported into a course."`
	Created       bool    `json:"created" doc:"False where the account was there already."`
	Password      *string `json:"password" doc:"The first password of a new account. Shown only here."`
}
