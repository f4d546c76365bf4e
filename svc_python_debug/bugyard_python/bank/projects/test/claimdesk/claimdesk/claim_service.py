"""Service layer: the life cycle of claims."""

from collections.abc import Sequence
from dataclasses import replace

from .claims import Adjudication, Claim, ClaimLine, ClaimRecord, LineResult
from .errors import ConflictError
from .pipeline import Pipeline
from .repositories import Store


class ClaimService:
    """Submits, corrects and reprocesses claims."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._pipeline = Pipeline(store)

    def submit(self, claim: Claim) -> Adjudication:
        """Decide a new claim. Sending the same claim again has no effect."""
        known = self._store.claims.find(claim.claim_id)
        if known is not None and known.claim == claim:
            return known.current
        self._store.members.get(claim.member_id)
        record = ClaimRecord(claim)
        self._store.claims.add(claim.claim_id, record)
        return self._record(record, self._decide(record))

    def estimate(self, claim: Claim) -> Adjudication:
        """Decide a claim without storing anything."""
        return Adjudication(
            claim.claim_id, 0, self._pipeline.run(claim, self._store.ledger.snapshot())
        )

    def adjust(self, claim_id: str, lines: Sequence[ClaimLine]) -> Adjudication:
        """Replace the lines of a claim and decide it again."""
        record = self._open_record(claim_id)
        record.claim = replace(record.claim, lines=lines)
        self._store.ledger.reverse(claim_id)
        return self._record(record, self._decide(record))

    def void(self, claim_id: str) -> Adjudication:
        """Cancel a claim for good."""
        record = self._open_record(claim_id)
        self._store.ledger.reverse(claim_id)
        return self._record(record, ())

    def reprocess(self, family_id: str) -> list[Adjudication]:
        """Decide a family's claims again in order of service, and return the new versions."""
        records = self._family_records(family_id)
        for record in records:
            self._store.ledger.reverse(record.claim.claim_id)
        changed = []
        for record in records:
            lines = self._decide(record)
            if lines != record.current.lines:
                changed.append(self._record(record, lines))
        return changed

    def history(self, claim_id: str) -> list[Adjudication]:
        return list(self._store.claims.get(claim_id).versions)

    def _family_records(self, family_id: str) -> list[ClaimRecord]:
        records = [
            record
            for record in self._store.claims.all()
            if self._store.members.get(record.claim.member_id).family_id == family_id
            and not record.is_void
        ]
        return sorted(records, key=lambda record: record.claim.first_service_date)

    def _open_record(self, claim_id: str) -> ClaimRecord:
        record = self._store.claims.get(claim_id)
        if record.is_void:
            raise ConflictError(f"claim {claim_id} is void")
        return record

    def _decide(self, record: ClaimRecord) -> tuple[LineResult, ...]:
        return self._pipeline.run(record.claim, self._store.ledger)

    def _record(self, record: ClaimRecord, lines: tuple[LineResult, ...]) -> Adjudication:
        claim = record.claim
        before = record.current.plan_paid if record.versions else 0
        decision = Adjudication(claim.claim_id, len(record.versions) + 1, lines)
        record.versions.append(decision)
        self._store.payables.post(claim.provider_id, claim.claim_id, decision.plan_paid - before)
        return decision
