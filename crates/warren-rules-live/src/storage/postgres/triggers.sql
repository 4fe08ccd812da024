DROP TRIGGER IF EXISTS inserted ON warren_rules_directives;
DROP TRIGGER IF EXISTS updated_from ON warren_rules_directives;
DROP TRIGGER IF EXISTS updated_to ON warren_rules_directives;
DROP TRIGGER IF EXISTS deleted ON warren_rules_directives;
DROP TRIGGER IF EXISTS truncated ON warren_rules_directives;

CREATE TRIGGER inserted AFTER INSERT ON warren_rules_directives
REFERENCING NEW TABLE AS changed EXECUTE FUNCTION warren_rules_stamp('new');
CREATE TRIGGER updated_from AFTER UPDATE ON warren_rules_directives
REFERENCING OLD TABLE AS changed EXECUTE FUNCTION warren_rules_stamp('old');
CREATE TRIGGER updated_to AFTER UPDATE ON warren_rules_directives
REFERENCING NEW TABLE AS changed EXECUTE FUNCTION warren_rules_stamp('new');
CREATE TRIGGER deleted AFTER DELETE ON warren_rules_directives
REFERENCING OLD TABLE AS changed EXECUTE FUNCTION warren_rules_stamp('old');
CREATE TRIGGER truncated AFTER TRUNCATE ON warren_rules_directives EXECUTE FUNCTION warren_rules_stamp();

-- Rows may have changed while no trigger looked.
DELETE FROM warren_rules_owners;
INSERT INTO warren_rules_owners
SELECT owner, hashtextextended(gen_random_uuid()::text, 0) | 1 FROM warren_rules_directives GROUP BY owner;
NOTIFY warren_rules;
