"""Adjudication of health-insurance claims."""

from .application import ClaimDesk
from .claims import Adjudication, Claim, ClaimLine, LineResult, Reason
from .errors import ClaimDeskError, ConflictError, NotFoundError, ValidationError
from .money import format_cents
from .payment_service import Remittance
from .periods import Period
from .policies import Authorization, Benefit, Coverage, Member, OtherInsurance, Plan
from .reporting_service import Balances

__all__ = [
    "Adjudication",
    "Authorization",
    "Balances",
    "Benefit",
    "Claim",
    "ClaimDesk",
    "ClaimDeskError",
    "ClaimLine",
    "ConflictError",
    "Coverage",
    "LineResult",
    "Member",
    "NotFoundError",
    "OtherInsurance",
    "Period",
    "Plan",
    "Reason",
    "Remittance",
    "ValidationError",
    "format_cents",
]
