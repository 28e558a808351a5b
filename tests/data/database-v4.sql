BEGIN TRANSACTION;
CREATE TABLE challenges (
            name TEXT,
            day TEXT,
            moves INTEGER NOT NULL,
            earned INTEGER NOT NULL,
            on_time INTEGER NOT NULL, won_on_the_day INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (name, day)
        ) WITHOUT ROWID;
INSERT INTO "challenges" VALUES('spider-1suit','2027-01-31',90,1,1,1);
CREATE TABLE deals (
            name TEXT,
            deal TEXT,
            par INTEGER,
            line TEXT,                       -- A win in that many moves.
            best INTEGER,                    -- The player's shortest line that won, and set a record.
            seen INTEGER NOT NULL DEFAULT 0, -- The player has been shown its hidden cards.
            PRIMARY KEY (name, deal)
        ) WITHOUT ROWID;
CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL,       -- The variant with its house rules.
            deal TEXT,
            opening TEXT NOT NULL,    -- A save with an empty log.
            length INTEGER NOT NULL,  -- Entries in the log.
            moves INTEGER NOT NULL,
            seconds REAL NOT NULL,
            won INTEGER NOT NULL,
            assisted INTEGER NOT NULL,
            par INTEGER,
            attempt INTEGER,           -- The game whose result this one shares; 0 if it has none.
            touched REAL NOT NULL
        , autoplayed INTEGER NOT NULL DEFAULT 0, partial INTEGER NOT NULL DEFAULT 0, day TEXT, bookmarks TEXT NOT NULL DEFAULT '[]', score INTEGER, identity INTEGER NOT NULL DEFAULT 0, checksum INTEGER, cards TEXT);
INSERT INTO "games" VALUES(1,'spider',NULL,'{
 "format": "spidercore-game",
 "version": 1,
 "variant": "spider",
 "rules": [],
 "deal": null,
 "start": [
  "Stock:",
  ": KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S",
  ": AS",
  ":",
  ":",
  ":",
  ":",
  ":",
  ":",
  ":",
  ":"
 ],
 "log": "",
 "seconds": 0.0,
 "checksums": {
  "position": "e8f20622",
  "score": "b7a37779"
 }
}
',1,1,0.0,1,0,NULL,2696966059531545614,1.79853662554400825501e+09,0,1,NULL,'[]',1299,3539479301031240073,778530278,'ba75a71241a5cc078668');
INSERT INTO "games" VALUES(2,'spider','1','{
 "format": "spidercore-game",
 "version": 1,
 "variant": "spider",
 "rules": [],
 "deal": "1",
 "start": [
  "Stock: QH QH 4S TD 9S 2S 3C AS KS 6D 9C 4D AD 3C 9D JS 5C 6C JH 6S JD QS 3H 9D TC AH 2C 9H 7S 5C KS QD TS 7H 5D TS 7S 6D KD QD 3D 5D 4C AC 2C KH 3H 2D 5S 6S",
  ": <3D> <AS> <KD> <7D> <3S> 8H",
  ": <KH> <6H> <8S> <JH> <9C> JC",
  ": <KC> <4C> <2H> <6H> <7D> QS",
  ": <JD> <4H> <8S> <2S> <4S> 3S",
  ": <5H> <8C> <2H> <9S> TH",
  ": <JC> <6C> <TD> <8H> AH",
  ": <5S> <TC> <AC> <4D> 4H",
  ": <5H> <8D> <7C> <2D> 7H",
  ": <KC> <JS> <AD> <TH> QC",
  ": <8D> <QC> <9H> <8C> 7C"
 ],
 "log": "",
 "seconds": 0.0,
 "checksums": {
  "position": "6b6e1d0b",
  "score": "247ef836"
 }
}
',2,0,1.69659299990598810836e-03,0,1,NULL,4214078084459910326,1.79853662555026197434e+09,0,0,NULL,'[]',499,4314808705256617346,110579910,'11651a09a07322c05430');
CREATE TABLE log (game INTEGER, place INTEGER, entry TEXT NOT NULL, joined INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (game, place)) WITHOUT ROWID;
INSERT INTO "log" VALUES(1,0,'2-1x1',0);
INSERT INTO "log" VALUES(2,0,'deal',0);
INSERT INTO "log" VALUES(2,1,'undo',0);
CREATE TABLE results (
            name TEXT,
            game INTEGER,
            low_score_wins INTEGER NOT NULL,
            won INTEGER NOT NULL DEFAULT 0,  -- The rest describes the game's first win.
            score INTEGER, moves INTEGER, seconds REAL, undos INTEGER, assisted INTEGER, partial INTEGER NOT NULL DEFAULT 0, attempt INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (name, game)
        ) WITHOUT ROWID;
INSERT INTO "results" VALUES('spider',1,0,1,1299,1,0.0,0,0,1,2696966059531545614);
INSERT INTO "results" VALUES('spider',2,0,0,NULL,NULL,NULL,NULL,NULL,0,4214078084459910326);
CREATE TABLE seen (cards TEXT PRIMARY KEY, since REAL NOT NULL);
INSERT INTO "seen" VALUES('11651a09a07322c05430',1.79853662554851984976e+09);
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('table','"dark"');
CREATE INDEX games_by_time ON games (touched);
CREATE INDEX games_by_deal ON games (name, deal);
CREATE UNIQUE INDEX games_by_identity ON games (identity);
CREATE INDEX games_by_day ON games (name, day) WHERE day IS NOT NULL;
CREATE UNIQUE INDEX results_by_attempt ON results (name, attempt);
CREATE INDEX challenges_by_day ON challenges (day);
CREATE INDEX deals_by_par ON deals (par);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',2);
COMMIT;
PRAGMA user_version = 4;
