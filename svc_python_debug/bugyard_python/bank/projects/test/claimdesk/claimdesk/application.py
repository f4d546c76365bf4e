"""Composition root."""

from .admin_service import AdminService
from .claim_service import ClaimService
from .payment_service import PaymentService
from .reporting_service import ReportingService
from .repositories import Store


class ClaimDesk:
    """The services of one payer, wired to a common store."""

    def __init__(self) -> None:
        store = Store()
        self.admin = AdminService(store)
        self.claims = ClaimService(store)
        self.payments = PaymentService(store)
        self.reports = ReportingService(store)
