"""The bundled campaign's levels."""

from mazegame.formats.campaign_directory import BUNDLED_CAMPAIGN_DIRECTORY, CampaignDirectory
from mazegame.model.jobs import run_job

CAMPAIGN_DIRECTORY = CampaignDirectory(BUNDLED_CAMPAIGN_DIRECTORY)
MAZES = {
    level_id: run_job(CAMPAIGN_DIRECTORY.read_level_job(level_id))
    for level_id in CAMPAIGN_DIRECTORY.campaign.levels
}
