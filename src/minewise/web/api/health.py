"""The routes by which other programs ask after this process."""

from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter, HTTPException, Request

from minewise.web.server.dependencies import device_of
from minewise.web.server.ports import Running, name_database

router = APIRouter(prefix="/api/v1")


@dataclass(frozen=True)
class Health:
    status: Literal["ok"]


@router.get("/health")
async def check_health(request: Request) -> Health:
    """Whether this process can read the database and its schema is this release's: 200, or else 503."""
    await device_of(request).server.check_database()
    return Health("ok")


@router.get("/running", include_in_schema=False)
def describe_running(request: Request) -> Running:
    """What a second `minewise play` on this computer is told."""
    device = device_of(request)
    local = device.server.local
    if local is None or device.by_lan:
        raise HTTPException(404)
    return Running(
        database=name_database(device.server.database), port=local.port, lan_address=local.lan_address
    )
