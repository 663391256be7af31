-- +goose Up

-- What reports on a class count: no submission of an admin or a service, nor of staff in their own course.
create view student_submissions as
select s.id, s.problem_id, s.user_id, s.course_id, s.assignment_id, s.language, s.judgement_id
from submissions s join users u on u.id = s.user_id
where u.role = 'user'
    and not exists (select from members m where m.course_id = s.course_id and m.user_id = s.user_id and m.role <> 'student');
